spring.application.name: inventory-service
server.port: 8082
# Each service leases worker numbers in its own schema, so each has its own data centre number.
cartwheel.ids.data-center: 1
