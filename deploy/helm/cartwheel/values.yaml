# See docs/deployment.md. No password belongs in this file.

image:
  # Required: where you pushed the image that the Dockerfile builds.
  repository: ""
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required: a Secret that you have made, with the keys auth-key, payment-secret, orders-password,
# inventory-password, fleet-password, redis-password, nacos-password and, for SASL, kafka-jaas-config.
secret: ""

mysql:
  # Required: host:port.
  address: ""
  # Connector/J's options.
  options: sslMode=REQUIRED
redis:
  # Required: a host, or else the host:port,... of a Redis Cluster.
  host: ""
  port: 6379
  clusterNodes: ""
  tls: false
kafka:
  # Required: host:port,...
  bootstrapServers: ""
  securityProtocol: SASL_SSL
  saslMechanism: SCRAM-SHA-512
nacos:
  # Required: host:port,...
  address: ""
  username: cartwheel
sentinel:
  # host:port. Without it no command port opens.
  dashboard: ""

# Runs sale-service and fleet-service as well, and leaves jt808-gateway only its connections.
split: false

# What every service has unless it says otherwise below.
defaults:
  # The least number of pods, and the only one if maxReplicas is the same.
  replicas: 2
  maxReplicas: 8
  # Of the CPU request, on average.
  targetCpuPercent: 70
  # The heap is 512 MB. To change it, set CARTWHEEL_JAVA_OPTIONS in env, and the memory here.
  resources:
    requests: { cpu: "1", memory: 1280Mi }
    limits: { memory: 1280Mi }
  # Entries of a container's env. A service's own are added to these.
  env: []
  # Secrets whose keys appear as files in /etc/cartwheel/NAME. A service's own are added to these.
  mountedSecrets: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []

services:
  gateway: {}
  order-service: {}
  inventory-service: {}
  jt808-gateway: {}
  sale-service: {}
  fleet-service: {}

# The Services in front of the gateway and of the terminal port.
api:
  type: ClusterIP
  annotations: {}
  # Addresses and ranges, such as the ingress controller's, whose X-Forwarded-For is believed.
  trustedProxies: []
terminals:
  type: ClusterIP
  annotations: {}

ingress:
  # Without a host there is no Ingress.
  host: ""
  className: ""
  tlsSecret: ""
  annotations: {}

# A PodMonitor for the Prometheus Operator.
podMonitor:
  enabled: false
  labels: {}

# Each list holds peers, as in a NetworkPolicy's `from`. What no list names is refused.
networkPolicy:
  # Who may reach the API and the terminal port. Everyone, if empty.
  api: []
  terminals: []
  # Who may reach the management ports. Nobody but the kubelet, if empty.
  monitoring: []
  # Who may reach the command ports. Required with sentinel.dashboard.
  dashboard: []
  # Rules as in a NetworkPolicy's `egress`. If given, pods reach only these, each other and DNS.
  egress: []
