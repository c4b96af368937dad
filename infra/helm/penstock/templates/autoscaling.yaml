{{- range $kind := list "thumbnail" "summary" }}
{{- $this := dict "root" $ "name" (printf "%s-worker" $kind) }}
{{- $autoscaling := (get $.Values.services $this.name).autoscaling }}
{{- if $autoscaling.enabled }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "penstock.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef:
    name: {{ include "penstock.name" $this }}
  minReplicaCount: {{ $autoscaling.minReplicas }}
  maxReplicaCount: {{ $autoscaling.maxReplicas }}
  triggers:
    - type: prometheus
      metadata:
        serverAddress: {{ required "autoscaling needs prometheusUrl" $.Values.prometheusUrl | quote }}
        # Every reconciler reports the whole count, so it is not summed.
        query: max(penstock_items_eligible{kind="{{ $kind }}",namespace="{{ $.Release.Namespace }}"})
        threshold: {{ int $autoscaling.eligiblePerReplica | quote }}
        # A missing gauge must not be read as an empty queue.
        ignoreNullValues: "false"
{{- end }}
{{- end }}
