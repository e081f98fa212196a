{{- range include "cartwheel.services" . | fromYamlArray }}
{{- $it := list $ .name }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "cartwheel.metadata" $it | nindent 2 }}
spec:
  {{- if eq (int .replicas) (int .maxReplicas) }}
  replicas: {{ .replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels:
      {{- include "cartwheel.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "cartwheel.selector" $it | nindent 8 }}
      annotations: {{ toJson .podAnnotations }}
    spec:
      automountServiceAccountToken: false
      # Spring would read the variables that Kubernetes makes for each Service as settings.
      enableServiceLinks: false
      # The preStop hook, 2 s while callers hear from Nacos, and up to 35 s for requests.
      terminationGracePeriodSeconds: 60
      imagePullSecrets: {{ toJson $.Values.image.pullSecrets }}
      nodeSelector: {{ toJson .nodeSelector }}
      tolerations: {{ toJson .tolerations }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "cartwheel.selector" $it | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: {{ .name }}
          image: "{{ required "image.repository is required" $.Values.image.repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}"
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: [run, {{ .program }}]
          env:
            {{- include "cartwheel.environment" (list $ .) | trim | nindent 12 }}
          ports:
            - { name: api, containerPort: 8080 }
            - { name: management, containerPort: 9080 }
            {{- if eq .name "jt808-gateway" }}
            - { name: terminals-tcp, containerPort: 7611 }
            - { name: terminals-udp, containerPort: 7611, protocol: UDP }
            {{- end }}
          startupProbe:
            httpGet: { path: /actuator/health/liveness, port: management }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /actuator/health/liveness, port: management }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /actuator/health/readiness, port: management }
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # Load balancers hear late that a pod is ending.
            preStop:
              exec:
                command: [sleep, "10"]
          resources: {{ toJson .resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- range $number, $secret := .mountedSecrets }}
            - { name: secret-{{ $number }}, mountPath: /etc/cartwheel/{{ $secret }}, readOnly: true }
            {{- end }}
      volumes:
        - { name: tmp, emptyDir: {} }
        {{- range $number, $secret := .mountedSecrets }}
        - { name: secret-{{ $number }}, secret: { secretName: {{ quote $secret }} } }
        {{- end }}
{{- end }}
