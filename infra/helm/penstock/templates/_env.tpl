{{/* A container's variables. Takes `root`, `name` and `service`. */}}
{{- define "penstock.env" -}}
{{- $values := .root.Values }}
{{- $secret := required "secret must name a Secret with DATABASE_URL, REDIS_URL and PENSTOCK_ADMIN_KEY" $values.secret }}
{{- $keys := list "DATABASE_URL" }}
{{- $plain := dict }}

{{- if ne .name "migrate" }}
  {{- $keys = append $keys "REDIS_URL" }}
{{- end }}
{{- if eq .name "ingest" }}
  {{- $keys = append $keys "PENSTOCK_ADMIN_KEY" }}
{{- end }}
{{- if eq .name "summary-worker" }}
  {{- $_ := set $plain "PENSTOCK_PROFILES" "/etc/penstock/profiles/profiles.json" }}
{{- else if ne .name "migrate" }}
  {{- if not (hasPrefix "s3://" $values.storageUrl) }}
    {{- fail "storageUrl must look like s3://bucket/prefix: pods share no folder" }}
  {{- end }}
  {{- $_ := set $plain "PENSTOCK_STORAGE_URL" $values.storageUrl }}
  {{- $keys = concat $keys (list "AWS_ACCESS_KEY_ID" "AWS_SECRET_ACCESS_KEY") }}
{{- end }}
{{- if $values.caSecret }}
  {{- $_ := set $plain "NODE_EXTRA_CA_CERTS" "/etc/penstock/ca/ca.crt" }}
{{- end }}

{{- range $keys }}
- name: {{ . }}
  valueFrom:
    secretKeyRef: { name: {{ quote $secret }}, key: {{ . }}, optional: {{ hasPrefix "AWS_" . }} }
{{- end }}
{{- range $name, $value := mergeOverwrite $plain $values.env (.service.env | default dict) }}
- name: {{ quote $name }}
  {{- /* Through JSON, or a large number would be written with an exponent. */}}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
{{- end }}
{{- end }}
