server.port: 8080
# In Kubernetes, Spring would otherwise take the client's address from any X-Forwarded-For.
server.request.header.forwarded.strategy: none
management.server.port: 9080
# It would otherwise take on the API's TLS, and probes would need to trust that certificate.
management.server.ssl.enabled: false

spring:
  application.name: gateway
  config.import: classpath:routes.yaml
  web.resources.add-mappings: false
  autoconfigure.exclude:
    # ProblemReplies answers every error.
    - org.springframework.boot.webflux.autoconfigure.error.ErrorWebFluxAutoConfiguration
    # An observation of each request costs about as much as forwarding it.
    - org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration
  cloud:
    nacos.discovery:
      # Nothing looks the gateway up, so it has nothing to wait for when it stops.
      register-enabled: false
    gateway.server.webflux:
      # Routes are tried before controllers and pages, and sort their filters once.
      handler-mapping.order: -200
      route-filter-cache-enabled: true
      metrics.enabled: false
      observability.enabled: false
      predicate.weight.enabled: false
      # Forwarding does the work of all of these in one step.
      global-filter:
        adapt-cached-body.enabled: false
        forward-path.enabled: false
        forward-routing.enabled: false
        load-balancer-service-instance-cookie.enabled: false
        netty-routing.enabled: false
        reactive-load-balancer-client.enabled: false
        remove-cached-body.enabled: false
        route-to-request-url.enabled: false
        websocket-routing.enabled: false

logging.level:
  # These log a stack trace for each malformed request or lost connection; the reply says it.
  reactor.netty.http: error
  reactor.netty.channel: error
  org.springframework.cloud.gateway.route: warn
  # Warns of annotations in Spring Cloud Gateway's own classes.
  org.hibernate.validator.internal.metadata: error
