{{- /* The services find each other in Nacos, so only the two ways in have a Service. */ -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "cartwheel.metadata" (list . "gateway") | nindent 2 }}
  annotations: {{ toJson .Values.api.annotations }}
spec:
  type: {{ .Values.api.type }}
  {{- if ne .Values.api.type "ClusterIP" }}
  # Keeps the client's address, by which traffic rules count.
  externalTrafficPolicy: Local
  {{- end }}
  selector:
    {{- include "cartwheel.selector" (list . "gateway") | nindent 4 }}
  ports:
    - { name: api, port: 8080, targetPort: api }
---
apiVersion: v1
kind: Service
metadata:
  {{- include "cartwheel.metadata" (list . "jt808-gateway") | nindent 2 }}
  annotations: {{ toJson .Values.terminals.annotations }}
spec:
  type: {{ .Values.terminals.type }}
  {{- if ne .Values.terminals.type "ClusterIP" }}
  externalTrafficPolicy: Local
  {{- end }}
  # A terminal on UDP must stay with the pod that authenticated it.
  sessionAffinity: ClientIP
  selector:
    {{- include "cartwheel.selector" (list . "jt808-gateway") | nindent 4 }}
  ports:
    - { name: tcp, port: 7611, targetPort: terminals-tcp }
    - { name: udp, port: 7611, targetPort: terminals-udp, protocol: UDP }
{{- with .Values.ingress }}
{{- if .host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "cartwheel.metadata" (list $ "gateway") | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - { hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }} }
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ $.Release.Name }}-gateway, port: { name: api } }
{{- end }}
{{- end }}
