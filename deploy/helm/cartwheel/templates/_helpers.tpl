{{/*
The services to run, as YAML: each with its program, role and schema, and its settings from the values.
*/}}
{{- define "cartwheel.services" -}}
{{- $all := list
  (dict "name" "gateway" "program" "gateway")
  (dict "name" "order-service" "program" "order-service" "schema" "orders")
  (dict "name" "inventory-service" "program" "inventory-service" "schema" "inventory")
  (dict "name" "jt808-gateway" "program" "jt808-gateway" "schema" "fleet" "role" (ternary "server" "" .Values.split)) -}}
{{- if .Values.split -}}
  {{- $all = concat $all (list
    (dict "name" "sale-service" "program" "order-service" "schema" "orders" "role" "sale")
    (dict "name" "fleet-service" "program" "jt808-gateway" "schema" "fleet" "role" "fleet")) -}}
{{- end -}}
{{- $defaults := .Values.defaults -}}
{{- $workers := dict -}}
{{- range $service := $all -}}
  {{- $own := get $.Values.services .name | default dict -}}
  {{- $_ := mergeOverwrite $service (deepCopy $defaults) $own -}}
  {{- range list "env" "mountedSecrets" -}}
    {{- $_ := set $service . (concat (get $defaults .) (get $own . | default list)) -}}
  {{- end -}}
  {{- $_ := set $service "fullName" (printf "%s-%s" $.Release.Name .name) -}}
  {{- if gt (len .fullName) 63 -}}
    {{- fail (printf "%s is longer than 63 characters: shorten the release's name" .fullName) -}}
  {{- end -}}
  {{- if gt (int .replicas) (int .maxReplicas) -}}
    {{- fail (printf "%s: replicas is above maxReplicas" .name) -}}
  {{- end -}}
  {{- if .schema -}}
    {{- $_ := set $workers .schema (add (get $workers .schema | default 0) .maxReplicas) -}}
    {{- if gt (get $workers .schema) 24 -}}
      {{- fail (printf "%s: at most 24 pods may share a schema, which has 32 worker numbers for ids and needs spare ones in a rollout" .name) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- toYaml $all -}}
{{- end -}}

{{/* Selects every pod of the release. */}}
{{- define "cartwheel.release" -}}
app.kubernetes.io/name: cartwheel
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* Selects one service's pods. Takes the root and the service's name. */}}
{{- define "cartwheel.selector" -}}
{{ include "cartwheel.release" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{/* Takes the same. */}}
{{- define "cartwheel.metadata" -}}
name: {{ (first .).Release.Name }}-{{ last . }}
labels:
  {{- include "cartwheel.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end -}}
