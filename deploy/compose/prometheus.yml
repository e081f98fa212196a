global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

# The dashboard and the alerts know a service by its job.
scrape_configs:
  - job_name: cartwheel
    metrics_path: /actuator/prometheus
    static_configs:
      - { targets: ["gateway:9080"], labels: { job: gateway } }
      - { targets: ["order-service:9080"], labels: { job: order-service } }
      - { targets: ["inventory-service:9080"], labels: { job: inventory-service } }
      - { targets: ["jt808-gateway:9080"], labels: { job: jt808-gateway } }
