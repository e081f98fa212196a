spring:
  application.name: order-service
  cloud.openfeign.client.config.inventory-service:
    connect-timeout: 300
    read-timeout: 700
server.port: 8081
# Each service leases worker numbers in its own schema, so each has its own data centre number.
cartwheel.ids.data-center: 0
