apiVersion: v1
kind: ConfigMap
metadata: {{- include "penstock.metadata" (dict "root" . "name" "summary-worker") | nindent 2 }}
data:
  profiles.json: {{ toJson .Values.profiles | quote }}
