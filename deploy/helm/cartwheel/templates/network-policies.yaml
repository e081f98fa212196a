{{- $policy := .Values.networkPolicy }}
{{- if and .Values.sentinel.dashboard (not $policy.dashboard) }}
{{- fail "networkPolicy.dashboard must select the dashboard's pods: whoever reaches a command port can change traffic rules" }}
{{- end }}
{{- range include "cartwheel.services" . | fromYamlArray }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "cartwheel.metadata" (list $ .name) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "cartwheel.selector" (list $ .name) | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    - ports: [{ port: 8080 }]
      from:
        - podSelector:
            matchLabels:
              {{- include "cartwheel.release" $ | nindent 14 }}
    {{- if eq .name "gateway" }}
    - ports: [{ port: 8080 }]
      from: {{ toJson $policy.api }}
    {{- end }}
    {{- if eq .name "jt808-gateway" }}
    - ports: [{ port: 7611 }, { port: 7611, protocol: UDP }]
      from: {{ toJson $policy.terminals }}
    {{- end }}
    {{- with $policy.monitoring }}
    - ports: [{ port: 9080 }]
      from: {{ toJson . }}
    {{- end }}
    {{- if $.Values.sentinel.dashboard }}
    - ports: [{ port: 8719 }]
      from: {{ toJson $policy.dashboard }}
    {{- end }}
  {{- with $policy.egress }}
  egress:
    - ports: [{ port: 53 }, { port: 53, protocol: UDP }]
    - ports: [{ port: 8080 }]
      to:
        - podSelector:
            matchLabels:
              {{- include "cartwheel.release" $ | nindent 14 }}
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
