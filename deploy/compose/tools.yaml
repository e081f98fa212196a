# For operators, on the host's loopback. Prometheus has no password, so only Grafana shows it.

x-tool: &tool
  extends: { file: base.yaml, service: ordinary }
  cap_drop: [ALL]
  networks: [backend]

services:
  kafka-ui:
    <<: *tool
    image: kafbat/kafka-ui:v1.5.0
    environment:
      AUTH_TYPE: LOGIN_FORM
      SPRING_SECURITY_USER_NAME: admin
      SPRING_SECURITY_USER_PASSWORD: ${KAFKA_UI_PASSWORD:?run generate-secrets}
      KAFKA_CLUSTERS_0_NAME: cartwheel
      KAFKA_CLUSTERS_0_READONLY: "true"
      KAFKA_CLUSTERS_0_BOOTSTRAPSERVERS: kafka-1:9092,kafka-2:9092,kafka-3:9092
      KAFKA_CLUSTERS_0_PROPERTIES_SECURITY_PROTOCOL: SASL_PLAINTEXT
      KAFKA_CLUSTERS_0_PROPERTIES_SASL_MECHANISM: PLAIN
      KAFKA_CLUSTERS_0_PROPERTIES_SASL_JAAS_CONFIG: >-
        org.apache.kafka.common.security.plain.PlainLoginModule required
        username="cartwheel" password="${KAFKA_PASSWORD:?run generate-secrets}";
    ports:
      - 127.0.0.1:8090:8080

  prometheus:
    <<: *tool
    image: prom/prometheus:v3.5.0
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus

  grafana:
    <<: *tool
    image: grafana/grafana:12.3.3
    environment:
      GF_SECURITY_ADMIN_USER: admin
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run generate-secrets}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - ./grafana/datasources.yml:/etc/grafana/provisioning/datasources/cartwheel.yml:ro
      - ./grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/cartwheel.yml:ro
      - ../monitoring/grafana:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana

volumes:
  prometheus: {}
  grafana: {}
