{{/* A container's env. Takes the root and an entry of cartwheel.services. */}}
{{- define "cartwheel.environment" -}}
{{- $v := (first .).Values -}}
{{- $service := last . -}}
{{- $plain := dict
  "CARTWHEEL_NACOS_ADDRESS" (required "nacos.address is required" $v.nacos.address)
  "SPRING_CLOUD_NACOS_USERNAME" $v.nacos.username
  "CARTWHEEL_ROLE" $service.role -}}
{{- $secret := dict "CARTWHEEL_AUTH_KEY" "auth-key" "SPRING_CLOUD_NACOS_PASSWORD" "nacos-password" -}}
{{- $podAddress := list "SPRING_CLOUD_NACOS_DISCOVERY_IP" -}}

{{- if $v.sentinel.dashboard -}}
  {{- $_ := merge $plain (dict "CARTWHEEL_SENTINEL_DASHBOARD" $v.sentinel.dashboard "CARTWHEEL_SENTINEL_PORT" 8719) -}}
  {{- $podAddress = append $podAddress "CARTWHEEL_SENTINEL_ADDRESS" -}}
{{- end -}}

{{- if eq $service.name "gateway" -}}
  {{- $_ := merge $plain (dict
    "CARTWHEEL_CLIENTS_TRUSTEDPROXIES" (join "," $v.api.trustedProxies)
    "CARTWHEEL_SALESERVICE" (ternary "sale-service" "" $v.split)) -}}
{{- else -}}
  {{- $schema := printf "cartwheel_%s" $service.schema -}}
  {{- $_ := merge $plain (dict
    "SPRING_DATASOURCE_URL" (printf "jdbc:mysql://%s/%s?%s" (required "mysql.address is required" $v.mysql.address) $schema $v.mysql.options)
    "SPRING_DATASOURCE_USERNAME" $schema
    "SPRING_KAFKA_BOOTSTRAP_SERVERS" (required "kafka.bootstrapServers is required" $v.kafka.bootstrapServers)
    "SPRING_KAFKA_SECURITY_PROTOCOL" $v.kafka.securityProtocol
    "SPRING_DATA_REDIS_SSL_ENABLED" $v.redis.tls
    "SPRING_DATA_REDIS_CLUSTER_NODES" $v.redis.clusterNodes) -}}
  {{- $_ := merge $secret (dict
    "SPRING_DATASOURCE_PASSWORD" (printf "%s-password" $service.schema)
    "SPRING_DATA_REDIS_PASSWORD" "redis-password") -}}
  {{- if not $v.redis.clusterNodes -}}
    {{- $_ := merge $plain (dict
      "SPRING_DATA_REDIS_HOST" (required "redis.host or redis.clusterNodes is required" $v.redis.host)
      "SPRING_DATA_REDIS_PORT" $v.redis.port) -}}
  {{- end -}}
  {{- if hasPrefix "SASL" $v.kafka.securityProtocol -}}
    {{- $_ := set $plain "SPRING_KAFKA_PROPERTIES_SASL_MECHANISM" $v.kafka.saslMechanism -}}
    {{- $_ := set $secret "SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG" "kafka-jaas-config" -}}
  {{- end -}}
{{- end -}}

{{- if eq $service.program "order-service" -}}
  {{- $_ := set $secret "CARTWHEEL_PAYMENT_SECRET" "payment-secret" -}}
{{- end -}}

{{/* By name, so that an entry from the values replaces one of ours. */}}
{{- $entries := dict -}}
{{- range $name, $value := $plain -}}
  {{- if $value -}}
    {{- $_ := set $entries $name (dict "name" $name "value" (toString $value)) -}}
  {{- end -}}
{{- end -}}
{{- range $name, $key := $secret -}}
  {{- $reference := dict "name" (required "secret is required: the name of a Secret" $v.secret) "key" $key -}}
  {{- $_ := set $entries $name (dict "name" $name "valueFrom" (dict "secretKeyRef" $reference)) -}}
{{- end -}}
{{- range $podAddress -}}
  {{- $_ := set $entries . (dict "name" . "valueFrom" (dict "fieldRef" (dict "fieldPath" "status.podIP"))) -}}
{{- end -}}
{{- range $service.env -}}
  {{- $_ := set $entries .name . -}}
{{- end -}}
{{- range $entries }}
{{ toYaml (list .) }}
{{- end -}}
{{- end -}}
