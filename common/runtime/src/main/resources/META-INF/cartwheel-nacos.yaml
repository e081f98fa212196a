# Laid over cartwheel-defaults.yaml when cartwheel.nacos.address is set.
spring:
  config.import: optional:nacos:cartwheel.yaml,optional:nacos:${spring.application.name}.yaml
  cloud.nacos:
    server-addr: ${cartwheel.nacos.address}
    config:
      enabled: true
      server-addr: ${cartwheel.nacos.address}
    discovery:
      enabled: true
      server-addr: ${cartwheel.nacos.address}
      ip: ${server.address}
      # Start without Nacos, from the instances last seen; the client registers when it returns.
      fail-fast: false
      naming-load-cache-at-start: true
      # A restarted Nacos knows no instance until each has registered again.
      naming-push-empty-protection: true
      # Milliseconds between leaving Nacos and closing the port, for callers to hear of it.
      graceful-shutdown-wait-time: 1500

logging.level:
  com.alibaba.nacos: error
  # Logs a stack trace at each attempt to reconnect.
  com.alibaba.nacos.common.remote.client: "off"
