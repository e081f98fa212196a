# A start for your own values. The names are those of servers in the same namespace.
image:
  repository: registry.example.com/shop/cartwheel
secret: cartwheel

mysql:
  address: mysql:3306
redis:
  host: redis
kafka:
  bootstrapServers: kafka-1:9092,kafka-2:9092,kafka-3:9092
nacos:
  address: nacos:8848
sentinel:
  dashboard: sentinel-dashboard:8080

split: true
services:
  sale-service:
    maxReplicas: 16

ingress:
  host: shop.example.com
  tlsSecret: shop-tls
api:
  trustedProxies: [10.0.0.0/8]
terminals:
  type: LoadBalancer

networkPolicy:
  api:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: ingress }
  monitoring:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }
  dashboard:
    - podSelector:
        matchLabels: { app.kubernetes.io/name: sentinel-dashboard }
