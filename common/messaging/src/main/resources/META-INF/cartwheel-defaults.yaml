spring.kafka:
  admin.properties:
    default.api.timeout.ms: 5000
    request.timeout.ms: 5000
  producer:
    acks: all
    compression-type: lz4
    batch-size: 64KB
    key-serializer: org.apache.kafka.common.serialization.ByteArraySerializer
    value-serializer: org.apache.kafka.common.serialization.ByteArraySerializer
    properties:
      enable.idempotence: true
      # Senders flush after each batch, so this only keeps a batch from leaving in pieces.
      linger.ms: 20
      max.block.ms: 3000
      request.timeout.ms: 5000
      delivery.timeout.ms: 10000
      max.request.size: 16777216
      # How soon the relay, which sends nothing to a partition with no leader, learns of a new one.
      metadata.max.age.ms: 2000
  consumer:
    auto-offset-reset: earliest
    enable-auto-commit: false
    max-poll-records: 1000
    heartbeat-interval: 1s
    key-deserializer: org.apache.kafka.common.serialization.ByteArrayDeserializer
    value-deserializer: org.apache.kafka.common.serialization.ByteArrayDeserializer
    properties:
      # How long a killed instance's partitions stand still.
      session.timeout.ms: 8000
      allow.auto.create.topics: false
      metadata.max.age.ms: 30000
logging.level:
  org.apache.kafka: WARN
  org.apache.kafka.clients.NetworkClient: ERROR
  org.springframework.kafka: WARN
  org.redisson: WARN
