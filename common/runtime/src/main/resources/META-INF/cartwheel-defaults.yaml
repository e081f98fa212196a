server:
  address: 127.0.0.1
  shutdown: graceful

spring:
  main.banner-mode: "off"
  threads.virtual.enabled: true
  # Long enough for a request with "Prefer: wait=30" to be answered.
  lifecycle.timeout-per-shutdown-phase: 35s
  cloud:
    compatibility-verifier.enabled: false
    loadbalancer.cache.enabled: false
    # An outage of Nacos is no reason to report this process unhealthy.
    discovery.client:
      health-indicator.enabled: false
      composite-indicator.enabled: false
    nacos:
      config.enabled: false
      discovery.enabled: false

management:
  server:
    address: 127.0.0.1
    # Never the port of the API. Zero takes a free one and logs it.
    port: 0
  endpoint.health.probes.enabled: true
  endpoints.web.exposure.include: health,metrics
