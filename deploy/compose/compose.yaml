# Cartwheel on one host, behind nginx. See docs/deployment.md.
#   ./generate-secrets && docker compose up --build --wait
name: cartwheel

include:
  - servers.yaml
  - tools.yaml

x-service: &service
  image: cartwheel:local
  pull_policy: never
  extends: { file: base.yaml, service: confined }
  mem_limit: 1280m
  # A service finishes its requests within 37 s.
  stop_grace_period: 45s
  healthcheck:
    test:
      - CMD
      - bash
      - -c
      - >-
        exec 3<>/dev/tcp/127.0.0.1/9080 &&
        printf 'GET /actuator/health/readiness HTTP/1.0\r\n\r\n' >&3 &&
        grep -q '^HTTP/1.. 200' <&3
    interval: 10s
    start_period: 5m

x-environment: &environment
  CARTWHEEL_AUTH_KEY: ${AUTH_KEY:?run generate-secrets}
  CARTWHEEL_NACOS_ADDRESS: nacos:8848
  SPRING_CLOUD_NACOS_USERNAME: nacos
  SPRING_CLOUD_NACOS_PASSWORD: ${NACOS_PASSWORD:?run generate-secrets}
  CARTWHEEL_SENTINEL_DASHBOARD: sentinel-dashboard:8080
  CARTWHEEL_SENTINEL_PORT: "8719"

x-storing-environment: &storing-environment
  <<: *environment
  SPRING_DATA_REDIS_HOST: redis
  SPRING_DATA_REDIS_PORT: "6379"
  SPRING_DATA_REDIS_PASSWORD: ${REDIS_PASSWORD:?run generate-secrets}
  SPRING_KAFKA_BOOTSTRAP_SERVERS: kafka-1:9092,kafka-2:9092,kafka-3:9092
  SPRING_KAFKA_SECURITY_PROTOCOL: SASL_PLAINTEXT
  SPRING_KAFKA_PROPERTIES_SASL_MECHANISM: PLAIN
  SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG: >-
    org.apache.kafka.common.security.plain.PlainLoginModule required
    username="cartwheel" password="${KAFKA_PASSWORD:?run generate-secrets}";

x-storing-service: &storing-service
  <<: *service
  depends_on:
    mysql: { condition: service_healthy }
    redis: { condition: service_healthy }
    kafka-1: { condition: service_healthy }
    kafka-2: { condition: service_healthy }
    kafka-3: { condition: service_healthy }
    nacos-administrator: { condition: service_completed_successfully }

services:
  nginx:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    extends: { file: base.yaml, service: confined }
    depends_on:
      gateway: { condition: service_healthy }
    ports:
      - ${LISTEN:-127.0.0.1}:8080:8080
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ${STATIC_FILES:-./nginx/www}:/usr/share/nginx/html:ro
    networks:
      edge: { ipv4_address: "${NET:-172.29}.70.2" }

  # Each service has a fixed address in `backend`, which it registers in Nacos, and one in a network
  # that only the dashboard shares, to which it binds its command port.
  gateway:
    <<: *service
    build:
      context: ../..
      target: cartwheel
    command: [run, gateway]
    depends_on:
      nacos-administrator: { condition: service_completed_successfully }
    environment:
      <<: *environment
      CARTWHEEL_CLIENTS_TRUSTEDPROXIES: ${NET:-172.29}.70.2
      SPRING_CLOUD_NACOS_DISCOVERY_IP: ${NET:-172.29}.71.2
      CARTWHEEL_SENTINEL_ADDRESS: ${NET:-172.29}.72.2
    networks:
      edge: { ipv4_address: "${NET:-172.29}.70.3" }
      backend: { ipv4_address: "${NET:-172.29}.71.2" }
      gateway-commands: { ipv4_address: "${NET:-172.29}.72.2" }

  order-service:
    <<: *storing-service
    command: [run, order-service]
    environment:
      <<: *storing-environment
      SPRING_DATASOURCE_URL: jdbc:mysql://mysql:3306/cartwheel_orders
      SPRING_DATASOURCE_USERNAME: cartwheel_orders
      SPRING_DATASOURCE_PASSWORD: ${ORDERS_PASSWORD:?run generate-secrets}
      CARTWHEEL_PAYMENT_SECRET: ${PAYMENT_SECRET:?run generate-secrets}
      SPRING_CLOUD_NACOS_DISCOVERY_IP: ${NET:-172.29}.71.3
      CARTWHEEL_SENTINEL_ADDRESS: ${NET:-172.29}.73.2
    networks:
      backend: { ipv4_address: "${NET:-172.29}.71.3" }
      order-commands: { ipv4_address: "${NET:-172.29}.73.2" }

  inventory-service:
    <<: *storing-service
    command: [run, inventory-service]
    environment:
      <<: *storing-environment
      SPRING_DATASOURCE_URL: jdbc:mysql://mysql:3306/cartwheel_inventory
      SPRING_DATASOURCE_USERNAME: cartwheel_inventory
      SPRING_DATASOURCE_PASSWORD: ${INVENTORY_PASSWORD:?run generate-secrets}
      SPRING_CLOUD_NACOS_DISCOVERY_IP: ${NET:-172.29}.71.4
      CARTWHEEL_SENTINEL_ADDRESS: ${NET:-172.29}.74.2
    networks:
      backend: { ipv4_address: "${NET:-172.29}.71.4" }
      inventory-commands: { ipv4_address: "${NET:-172.29}.74.2" }

  jt808-gateway:
    <<: *storing-service
    command: [run, jt808-gateway]
    environment:
      <<: *storing-environment
      SPRING_DATASOURCE_URL: jdbc:mysql://mysql:3306/cartwheel_fleet
      SPRING_DATASOURCE_USERNAME: cartwheel_fleet
      SPRING_DATASOURCE_PASSWORD: ${FLEET_PASSWORD:?run generate-secrets}
      SPRING_CLOUD_NACOS_DISCOVERY_IP: ${NET:-172.29}.71.5
      CARTWHEEL_SENTINEL_ADDRESS: ${NET:-172.29}.75.2
    ports:
      - ${LISTEN:-127.0.0.1}:7611:7611
      - ${LISTEN:-127.0.0.1}:7611:7611/udp
    ulimits:
      nofile: 65536
    networks:
      backend: { ipv4_address: "${NET:-172.29}.71.5" }
      jt808-commands: { ipv4_address: "${NET:-172.29}.75.2" }

  sentinel-dashboard:
    image: cartwheel-sentinel-dashboard:local
    pull_policy: never
    build:
      context: ../..
      target: sentinel-dashboard
    extends: { file: base.yaml, service: confined }
    environment:
      AUTH_USERNAME: admin
      AUTH_PASSWORD: ${SENTINEL_PASSWORD:?run generate-secrets}
    ports:
      - 127.0.0.1:8858:8080
    networks:
      dashboard: {}
      gateway-commands: { ipv4_address: "${NET:-172.29}.72.3" }
      order-commands: { ipv4_address: "${NET:-172.29}.73.3" }
      inventory-commands: { ipv4_address: "${NET:-172.29}.74.3" }
      jt808-commands: { ipv4_address: "${NET:-172.29}.75.3" }

# With no address on the bridge, not even the host is on such a network.
x-commands: &commands
  internal: true
  driver_opts:
    com.docker.network.bridge.inhibit_ipv4: "true"

networks:
  edge:
    ipam: { config: [{ subnet: "${NET:-172.29}.70.0/24" }] }
  backend:
    ipam: { config: [{ subnet: "${NET:-172.29}.71.0/24", ip_range: "${NET:-172.29}.71.128/25" }] }
  dashboard: {}
  gateway-commands:
    <<: *commands
    ipam: { config: [{ subnet: "${NET:-172.29}.72.0/24" }] }
  order-commands:
    <<: *commands
    ipam: { config: [{ subnet: "${NET:-172.29}.73.0/24" }] }
  inventory-commands:
    <<: *commands
    ipam: { config: [{ subnet: "${NET:-172.29}.74.0/24" }] }
  jt808-commands:
    <<: *commands
    ipam: { config: [{ subnet: "${NET:-172.29}.75.0/24" }] }
