# docs/monitoring.md says what to do for each alert. The job label is the service's name.
# Every instance of a service reports the figures that come from MySQL or Kafka, hence max, not sum.
groups:
  - name: cartwheel-processes
    rules:
      - alert: InstanceDown
        expr: up{job=~"gateway|order-service|sale-service|inventory-service|jt808-gateway|fleet-service"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} at {{ $labels.instance }} does not answer scrapes"
      - alert: MysqlDown
        expr: min by (job) (cartwheel_dependency_up{dependency="mysql"}) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} gets no connection to MySQL"
      - alert: KafkaDown
        expr: min by (job) (cartwheel_dependency_up{dependency="kafka"}) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} cannot reach Kafka"
      - alert: RedisOrNacosDown
        expr: min by (dependency) (cartwheel_dependency_up{dependency=~"redis|nacos"}) == 0
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.dependency }} does not answer"
      - alert: WorkFailing
        expr: sum by (job, activity) (rate(cartwheel_failures_total[1m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.activity }} keeps failing in {{ $labels.job }}"
      - alert: PoolExhausted
        expr: hikaricp_connections_pending{job=~"gateway|order-service|sale-service|inventory-service|jt808-gateway|fleet-service"} > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} at {{ $labels.instance }} waits for database connections"
      - alert: HeapTooSmall
        expr: jvm_gc_overhead{job=~"gateway|order-service|sale-service|inventory-service|jt808-gateway|fleet-service"} > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} at {{ $labels.instance }} spends {{ $value | humanizePercentage }} of its time collecting garbage"
      - alert: OutOfFiles
        expr: process_files_open_files{job=~"gateway|order-service|sale-service|inventory-service|jt808-gateway|fleet-service"} / process_files_max_files > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} at {{ $labels.instance }} is running out of file descriptors"
  - name: cartwheel-requests
    rules:
      - alert: ServerErrors
        expr: sum(rate(cartwheel_requests_seconds_count{job="gateway",status=~"5.."}[5m])) / sum(rate(cartwheel_requests_seconds_count{job="gateway"}[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get a 5xx"
      - alert: ManyRateLimited
        expr: sum(rate(cartwheel_requests_seconds_count{job="gateway",status=~"429"}[5m])) / sum(rate(cartwheel_requests_seconds_count{job="gateway"}[5m])) > 0.25
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get a 429"
      - alert: SlowReads
        expr: histogram_quantile(0.99, sum by (le, route) (rate(cartwheel_requests_seconds_bucket{job="gateway",route=~"catalog|stock|sale-page|sale-tickets"}[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One in a hundred requests for {{ $labels.route }} takes over a second"
      - alert: QueueRefusing
        expr: sum by (job, queue) (rate(cartwheel_queue_refused_total[1m])) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.queue }} in {{ $labels.job }} is full and answers 503"
  - name: cartwheel-orders
    rules:
      - alert: OrdersStuck
        expr: max(cartwheel_orders_pending_age_seconds >= 0) > 60
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "An order has waited {{ $value | humanizeDuration }} for its stock"
      - alert: SlowReservations
        expr: histogram_quantile(0.99, sum by (le) (rate(cartwheel_orders_reserve_seconds_bucket[5m]))) > 5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One in a hundred orders waits over 5 s for its stock"
      - alert: OutboxStuck
        expr: max by (job) (cartwheel_outbox_age_seconds) > 30
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The oldest unsent event of {{ $labels.job }} is {{ $value | humanizeDuration }} old"
      - alert: OutboxFilling
        expr: max by (job) (cartwheel_outbox_backlog) > 500000
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} has {{ $value | humanize }} unsent events"
      - alert: ConsumerBehind
        expr: max by (group, topic) (cartwheel_consumer_lag >= 0) > 10000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.group }} is {{ $value | humanize }} records behind on {{ $labels.topic }}"
      - alert: DeadLetters
        expr: max by (job) (cartwheel_dead_letters_waiting >= 0) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} has {{ $value }} dead letters"
      - alert: WebhooksFailing
        expr: sum(rate(cartwheel_webhook_attempts_total{outcome="failed"}[15m])) > sum(rate(cartwheel_webhook_attempts_total{outcome="succeeded"}[15m]))
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Most webhook attempts fail"
      - alert: WebhooksDropped
        expr: sum(increase(cartwheel_webhook_dropped_total[1h])) > 0
        labels: {severity: critical}
        annotations:
          summary: "Webhook deliveries were dropped unsent"
  - name: cartwheel-fleet
    rules:
      - alert: TerminalsOffline
        expr: max(cartwheel_terminal_online >= 0) < max(cartwheel_terminal_online offset 10m >= 20) / 2
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Half of the terminals went offline within 10 minutes"
      - alert: ReportsRefused
        expr: sum by (job, reason) (rate(cartwheel_terminal_dropped_total{reason=~"kafka-behind|too-many-connections"}[1m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Messages of terminals are dropped: {{ $labels.reason }}"
