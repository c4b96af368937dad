{{- range $name, $service := .Values.services }}
{{- $this := dict "root" $ "name" $name "service" $service }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "penstock.metadata" $this | nindent 2 }}
spec:
  {{- if not (dig "autoscaling" "enabled" false $service) }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels: {{- include "penstock.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "penstock.selector" $this | nindent 8 }}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
        {{- if eq $name "summary-worker" }}
        # Profiles are read at start, so a change must replace the pods.
        checksum/profiles: {{ toJson $.Values.profiles | sha256sum | quote }}
        {{- end }}
    spec:
      {{- include "penstock.pod" $this | nindent 6 }}
      # Ingest's pause below, then the 25 s that a service may take to stop.
      terminationGracePeriodSeconds: 35
      containers:
        - {{ include "penstock.container" $this | indent 10 | trim }}
          {{- if and (eq $name "summary-worker") $.Values.providerSecret }}
          envFrom:
            - secretRef: { name: {{ quote $.Values.providerSecret }} }
          {{- end }}
          ports:
            - { name: ops, containerPort: 9464 }
            {{- if eq $name "ingest" }}
            - { name: http, containerPort: 4000 }
          lifecycle:
            # Requests keep arriving until every node has heard that the pod is leaving.
            preStop:
              exec: { command: [sleep, "5"] }
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: ops }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: ops }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: ops }
            periodSeconds: 5
            timeoutSeconds: 5
{{- end }}
