spring:
  application.name: order-service
  cloud.openfeign.client.config.inventory-service:
    connect-timeout: 300
    read-timeout: 700
  cloud.openfeign.client.config.jt808-gateway:
    connect-timeout: 300
    read-timeout: 1500
server.port: 8081
# Each service leases worker numbers in its own schema, so each has its own data centre number.
cartwheel.ids.data-center: 0
spring.profiles.include: ${cartwheel.role:all}
---
# An instance for flash sales alone. It takes no partition, relay slot or timer, so a crowd that
# crushes it holds up no ordinary order.
spring.config.activate.on-profile: sale
spring.cloud.nacos.discovery.service: sale-service
cartwheel.shared-work: false
