spring:
  application.name: gateway
  config.import: classpath:routes.yaml
  # Our gateway records no metrics for each request, so neither does this one.
  autoconfigure.exclude:
    - org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration
  cloud:
    nacos.discovery:
      register-enabled: false
      graceful-shutdown-wait-time: 0
    gateway.server.webflux:
      metrics.enabled: false
      observability.enabled: false
      route-filter-cache-enabled: true
      httpclient:
        connect-timeout: 1000
        response-timeout: 45s
