server:
  address: 127.0.0.1
  shutdown: graceful

spring:
  main.banner-mode: "off"
  threads.virtual.enabled: true
  # Requests times each request for a fraction of an observation's cost.
  autoconfigure.exclude: org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration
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
  # The probes ask no other server: all instances share those, and would fail together.
  endpoint.health.probes.enabled: true
  endpoints.web.exposure.include: health,metrics,prometheus
  metrics.enable.tomcat.sessions: false

logging:
  structured.format.console: ecs
  exception-conversion-word: "%redactedException"
  # These print requests as they came, so a lower root level does not reach them.
  level:
    org.apache.coyote: WARN
    org.apache.tomcat.util.net: INFO
    org.apache.hc.client5.http: INFO
    org.springframework.web: INFO
