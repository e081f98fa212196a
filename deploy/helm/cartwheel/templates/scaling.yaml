{{- range include "cartwheel.services" . | fromYamlArray }}
{{- $it := list $ .name }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "cartwheel.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "cartwheel.selector" $it | nindent 6 }}
{{- if lt (int .replicas) (int .maxReplicas) }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "cartwheel.metadata" $it | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ .fullName }} }
  minReplicas: {{ .replicas }}
  maxReplicas: {{ .maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ .targetCpuPercent }} }
  behavior:
    # A new JVM spends its first minute compiling, which is no sign of demand.
    scaleUp: { stabilizationWindowSeconds: 60 }
    # Each pod that leaves moves partitions or terminals to the others.
    scaleDown:
      policies: [{ type: Pods, value: 1, periodSeconds: 120 }]
{{- end }}
{{- end }}
