server:
  tomcat:
    # The gateway keeps its connections; Tomcat would close each after 100 requests.
    max-keep-alive-requests: -1
    # A burst opens hundreds at once. One that finds the backlog full would time out at the gateway.
    accept-count: 4096
    # Beyond this many requests at once, each would allocate its 140 KB of buffers anew.
    processor-cache: 1024
spring:
  mvc:
    formcontent.filter.enabled: false
    publish-request-handled-events: false
    servlet.load-on-startup: 1
  servlet.multipart.enabled: false
  # It would refuse a request that leaves out an optional flag.
  jackson.deserialization.fail-on-null-for-primitives: false
springdoc:
  default-produces-media-type: application/json
  # The gateway builds the API reference from it.
  api-docs.enabled: true
