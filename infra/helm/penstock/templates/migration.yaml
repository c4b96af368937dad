{{- $this := dict "root" . "name" "migrate" "service" .Values.services.ingest }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "penstock.metadata" $this | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata:
      labels: {{- include "penstock.selector" $this | nindent 8 }}
    spec:
      {{- include "penstock.pod" $this | nindent 6 }}
      restartPolicy: Never
      containers:
        - {{ include "penstock.container" $this | indent 10 | trim }}
          command: [node, service/dist/migrate.js]
