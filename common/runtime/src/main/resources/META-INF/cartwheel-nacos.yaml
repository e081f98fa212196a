# Laid over cartwheel-defaults.yaml when cartwheel.nacos.address is set.
spring:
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
      # Leaving does the waiting.
      graceful-shutdown-wait-time: 0

logging.level:
  com.alibaba.nacos: error
  # These log a stack trace at each attempt to reconnect.
  com.alibaba.nacos.common.remote.client: "off"
  com.alibaba.nacos.client.config.impl.ClientWorker: "off"
  # These log a stack trace at each SIGTERM, on which the client shuts itself down.
  com.alibaba.nacos.common.notify.NotifyCenter: "off"
  com.alibaba.cloud.nacos.registry.NacosGracefulShutdownDelegate: "off"
  # Warns of each document that does not exist, which is the usual case.
  com.alibaba.cloud.nacos.configdata: error
