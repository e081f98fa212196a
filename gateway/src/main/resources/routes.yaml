# The first route that matches wins, so the busiest comes first. A route needs a token unless its
# metadata says "public"; the service checks the role. Its id names its limit. On a "repeatable"
# route every write has one effect however often it arrives.
spring.cloud.gateway.server.webflux.routes:
  - id: orders
    uri: lb://order-service
    metadata.repeatable: true
    predicates:
      - Path=/api/v1/orders/**
  - id: sale-tickets
    uri: lb://${cartwheel.sale-service:order-service}
    metadata.repeatable: true
    predicates:
      - Path=/api/v1/sales/{id}/tickets
      - Method=POST
  - id: sale-page
    uri: lb://${cartwheel.sale-service:order-service}
    metadata.public: true
    predicates:
      - Path=/api/v1/sales/{id}
      - Method=GET,HEAD
  - id: sale-orders
    uri: lb://${cartwheel.sale-service:order-service}
    metadata.repeatable: true
    predicates:
      - Path=/api/v1/sales/{id}/orders
  - id: sale-list
    uri: lb://order-service
    metadata.public: true
    predicates:
      - Path=/api/v1/sales
  - id: sale-changes
    uri: lb://order-service
    predicates:
      - Path=/api/v1/sales/**
  - id: catalog
    uri: lb://order-service
    metadata.public: true
    predicates:
      - Path=/api/v1/skus,/api/v1/skus/*
      - Method=GET,HEAD
  - id: catalog-import
    uri: lb://order-service
    metadata.csv: true
    predicates:
      - Path=/api/v1/skus/import
      - Method=POST
  - id: catalog-changes
    uri: lb://order-service
    predicates:
      - Path=/api/v1/skus/**
  - id: payment-notifications
    uri: lb://order-service
    metadata.repeatable: true
    metadata.public: true
    predicates:
      - Path=/api/v1/payment-notifications
  - id: refunds
    uri: lb://order-service
    predicates:
      - Path=/api/v1/refunds/**
  - id: stock
    uri: lb://inventory-service
    metadata.repeatable: true
    predicates:
      - Path=/api/v1/stock/**
  - id: terminal-import
    uri: lb://jt808-gateway
    metadata.csv: true
    predicates:
      - Path=/api/v1/terminals/import
      - Method=POST
  - id: terminals
    uri: lb://jt808-gateway
    predicates:
      - Path=/api/v1/terminals/**,/api/v1/terminal-refusals,/api/v1/terminal-alarms,/api/v1/terminal-adoption-window
  - id: geofences
    uri: lb://jt808-gateway
    predicates:
      - Path=/api/v1/geofences/**,/api/v1/geofence-events,/api/v1/overspeeds
  - id: fleet-overview
    uri: lb://jt808-gateway
    predicates:
      - Path=/api/v1/terminal-positions,/api/v1/terminal-counts,/api/v1/frame-decodings
  - id: webhooks
    uri: lb://order-service
    predicates:
      - Path=/api/v1/webhooks/**
  - id: order-service-admin
    uri: lb://order-service
    predicates:
      - Path=/api/v1/admin/order-service/**
  - id: inventory-service-admin
    uri: lb://inventory-service
    predicates:
      - Path=/api/v1/admin/inventory-service/**
  - id: jt808-gateway-admin
    uri: lb://jt808-gateway
    predicates:
      - Path=/api/v1/admin/jt808-gateway/**
