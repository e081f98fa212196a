# What the dashboard and the list of instances call this process.
cartwheel.sentinel.name: ${spring.cloud.nacos.discovery.service:${spring.application.name}}
