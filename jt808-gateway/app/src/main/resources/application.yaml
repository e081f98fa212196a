server.port: 8083
# Each service leases worker numbers in its own schema, so each has its own data centre number.
cartwheel.ids.data-center: 2

spring:
  application.name: jt808-gateway
  profiles.include: ${cartwheel.role:all}
  # A round of reports then leaves in one request, and costs the broker one flush a partition.
  kafka.producer.batch-size: 256KB
  # In a backlog, a terminal's positions then share the reading and writing of its state.
  kafka.consumer.max-poll-records: 4000
  # Bounds a poll of large records, which take some twenty times their compressed size in the heap.
  kafka.consumer.properties.fetch.max.bytes: 2097152
---
spring:
  config.activate.on-profile: server
  # This role serves no API, so the gateway must not find it.
  cloud.nacos.discovery.register-enabled: false
---
spring.config.activate.on-profile: fleet
cartwheel.sentinel.name: fleet-service
