{{- if .Values.podMonitor.enabled }}
{{- if not .Values.networkPolicy.monitoring }}
{{- fail "networkPolicy.monitoring must select Prometheus's pods, or they cannot scrape" }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ .Release.Name | quote }}
  labels:
    {{- include "cartwheel.release" . | fromYaml | merge (deepCopy .Values.podMonitor.labels) | toYaml | nindent 4 }}
spec:
  # The dashboard and the alerts know a service by its job.
  jobLabel: app.kubernetes.io/component
  selector:
    matchLabels:
      {{- include "cartwheel.release" . | nindent 6 }}
  podMetricsEndpoints:
    - { port: management, path: /actuator/prometheus }
{{- end }}
