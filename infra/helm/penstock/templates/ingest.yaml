{{- $this := dict "root" . "name" "ingest" }}
apiVersion: v1
kind: Service
metadata: {{- include "penstock.metadata" $this | nindent 2 }}
spec:
  selector: {{- include "penstock.selector" $this | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "penstock.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "penstock.selector" $this | nindent 6 }}
