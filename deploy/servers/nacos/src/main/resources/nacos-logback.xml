<!-- One stream in place of the forty files that Nacos writes by default. -->
<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{ISO8601} %-5level %logger{30} %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="com.alibaba.nacos.core.listener" level="INFO"/>
  <logger name="com.alibaba.nacos.naming.main" level="INFO"/>
  <logger name="com.alibaba.nacos.istio" level="ERROR"/>
  <logger name="com.alibaba.nacos.plugin.control" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="out"/>
  </root>
</configuration>
