# MySQL, Redis, Kafka and Nacos. Each needs a password, and only Nacos's console is published.

x-server: &server
  extends: { file: base.yaml, service: ordinary }
  networks: [backend]

x-broker: &broker
  <<: *server
  image: apache/kafka:4.3.1
  stop_grace_period: 1m
  healthcheck:
    # The port opens once the broker has joined the cluster.
    test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9092"]
    interval: 10s
    start_period: 5m

x-broker-account: &broker-account >-
  org.apache.kafka.common.security.plain.PlainLoginModule required
  username="cartwheel" password="${KAFKA_PASSWORD:?run generate-secrets}"
  user_cartwheel="${KAFKA_PASSWORD}";

x-broker-environment: &broker-environment
  CLUSTER_ID: Y2FydHdoZWVsLWNvbXBvcw
  KAFKA_HEAP_OPTS: -Xms512m -Xmx512m
  KAFKA_PROCESS_ROLES: broker,controller
  KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka-1:9093,2@kafka-2:9093,3@kafka-3:9093
  KAFKA_LISTENERS: BROKER://0.0.0.0:9092,CONTROLLER://0.0.0.0:9093
  KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: BROKER:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT
  KAFKA_INTER_BROKER_LISTENER_NAME: BROKER
  KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
  KAFKA_SASL_ENABLED_MECHANISMS: PLAIN
  KAFKA_SASL_MECHANISM_INTER_BROKER_PROTOCOL: PLAIN
  KAFKA_SASL_MECHANISM_CONTROLLER_PROTOCOL: PLAIN
  KAFKA_LISTENER_NAME_BROKER_PLAIN_SASL_JAAS_CONFIG: *broker-account
  KAFKA_LISTENER_NAME_CONTROLLER_PLAIN_SASL_JAAS_CONFIG: *broker-account
  KAFKA_LOG_DIRS: /var/lib/kafka/data
  KAFKA_DEFAULT_REPLICATION_FACTOR: "3"
  KAFKA_MIN_INSYNC_REPLICAS: "2"
  KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
  # Replicas on one host lose power together, so each flushes before it answers.
  KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"

services:
  mysql:
    <<: *server
    image: mysql:8.4
    command: [--collation-server=utf8mb4_bin, --innodb-buffer-pool-size=1G, --mysqlx=OFF]
    environment:
      MYSQL_ROOT_PASSWORD: ${MYSQL_ROOT_PASSWORD:?run generate-secrets}
      MYSQL_ROOT_HOST: localhost
    configs:
      - { source: schemas, target: /docker-entrypoint-initdb.d/schemas.sql }
    volumes: [mysql:/var/lib/mysql]
    stop_grace_period: 1m
    healthcheck:
      # Over TCP, which the image keeps closed while it makes the schemas.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
      interval: 10s
      start_period: 5m

  redis:
    <<: *server
    image: redis:8
    command: [redis-server, /etc/redis.conf]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run generate-secrets}
    configs:
      - { source: redis, target: /etc/redis.conf }
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 10s

  kafka-1:
    <<: *broker
    hostname: kafka-1
    environment:
      <<: *broker-environment
      KAFKA_NODE_ID: "1"
      KAFKA_ADVERTISED_LISTENERS: BROKER://kafka-1:9092,CONTROLLER://kafka-1:9093
    volumes: [kafka-1:/var/lib/kafka/data]

  kafka-2:
    <<: *broker
    hostname: kafka-2
    environment:
      <<: *broker-environment
      KAFKA_NODE_ID: "2"
      KAFKA_ADVERTISED_LISTENERS: BROKER://kafka-2:9092,CONTROLLER://kafka-2:9093
    volumes: [kafka-2:/var/lib/kafka/data]

  kafka-3:
    <<: *broker
    hostname: kafka-3
    environment:
      <<: *broker-environment
      KAFKA_NODE_ID: "3"
      KAFKA_ADVERTISED_LISTENERS: BROKER://kafka-3:9092,CONTROLLER://kafka-3:9093
    volumes: [kafka-3:/var/lib/kafka/data]

  nacos:
    <<: *server
    image: nacos/nacos-server:v3.1.1
    hostname: nacos
    environment:
      MODE: standalone
      # Its stored state names the server, and the address may change.
      PREFER_HOST_MODE: hostname
      NACOS_AUTH_ENABLE: "true"
      NACOS_AUTH_TOKEN: ${NACOS_TOKEN_KEY:?run generate-secrets}
      NACOS_AUTH_IDENTITY_KEY: identity
      NACOS_AUTH_IDENTITY_VALUE: ${NACOS_IDENTITY:?run generate-secrets}
    ports:
      - 127.0.0.1:8849:8080
    volumes: [nacos:/home/nacos/data]
    healthcheck:
      test: [CMD, curl, -fsS, "http://127.0.0.1:8080/v3/console/health/readiness"]
      interval: 5s
      start_period: 5m

  # A new Nacos gives the administrator's account to the first who asks. An old one refuses, and
  # signing in shows that the password is ours either way.
  nacos-administrator:
    <<: *server
    image: nacos/nacos-server:v3.1.1
    restart: "no"
    depends_on:
      nacos: { condition: service_healthy }
    environment:
      PASSWORD: ${NACOS_PASSWORD:?run generate-secrets}
    entrypoint:
      - bash
      - -c
      - |
        post() { curl -fsS -o /dev/null -d @- "http://nacos:8848/nacos/v3/auth/user/$$1" <<<"username=nacos&password=$$PASSWORD"; }
        post admin; post login

configs:
  schemas:
    content: |
      CREATE DATABASE cartwheel_orders;
      CREATE USER cartwheel_orders IDENTIFIED BY '${ORDERS_PASSWORD:?run generate-secrets}';
      GRANT ALL ON `cartwheel\_orders`.* TO cartwheel_orders;
      CREATE DATABASE cartwheel_inventory;
      CREATE USER cartwheel_inventory IDENTIFIED BY '${INVENTORY_PASSWORD:?run generate-secrets}';
      GRANT ALL ON `cartwheel\_inventory`.* TO cartwheel_inventory;
      CREATE DATABASE cartwheel_fleet;
      CREATE USER cartwheel_fleet IDENTIFIED BY '${FLEET_PASSWORD:?run generate-secrets}';
      GRANT ALL ON `cartwheel\_fleet`.* TO cartwheel_fleet;
  redis:
    content: |
      requirepass ${REDIS_PASSWORD:?run generate-secrets}
      save ""
      maxmemory 1gb
      maxmemory-policy noeviction

volumes:
  mysql: {}
  kafka-1: {}
  kafka-2: {}
  kafka-3: {}
  nacos: {}
