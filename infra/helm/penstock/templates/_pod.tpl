{{/* Each template takes a dict: `root`, and `name`, which is a service's or "migrate". */}}

{{- define "penstock.name" -}}
{{ .root.Release.Name | trunc 45 | trimSuffix "-" }}-{{ .name }}
{{- end }}

{{- define "penstock.selector" -}}
app.kubernetes.io/name: penstock
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "penstock.metadata" -}}
name: {{ include "penstock.name" . }}
labels:
  {{- include "penstock.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* Also takes `service`, the values that say where the pod may run. */}}
{{- define "penstock.pod" -}}
# Otherwise a Service named penstock would set PENSTOCK_PORT to its own address.
enableServiceLinks: false
automountServiceAccountToken: false
securityContext:
  runAsNonRoot: true
  seccompProfile: { type: RuntimeDefault }
{{- with pick .service "serviceAccountName" "nodeSelector" "tolerations" "affinity" }}
{{ toYaml . }}
{{- end }}
{{- with .root.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
volumes:
  - { name: tmp, emptyDir: {} }
  {{- with .root.Values.caSecret }}
  - name: ca
    secret:
      secretName: {{ quote . }}
      items: [{ key: ca.crt, path: ca.crt }]
  {{- end }}
  {{- if eq .name "summary-worker" }}
  - name: profiles
    configMap: { name: {{ include "penstock.name" . }} }
  {{- end }}
{{- end }}

{{/* Also takes `service`. */}}
{{- define "penstock.container" -}}
{{- $values := .root.Values -}}
{{- $repository := required "image.repository must say where the images are" $values.image.repository -}}
name: {{ .name }}
image: "{{ $repository }}/{{ eq .name "migrate" | ternary "ingest" .name }}:{{ $values.image.tag | default .root.Chart.AppVersion }}"
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
resources: {{- toYaml .service.resources | nindent 2 }}
env: {{- include "penstock.env" . | trim | nindent 2 }}
volumeMounts:
  - { name: tmp, mountPath: /tmp }
  {{- if $values.caSecret }}
  - { name: ca, mountPath: /etc/penstock/ca, readOnly: true }
  {{- end }}
  {{- if eq .name "summary-worker" }}
  - { name: profiles, mountPath: /etc/penstock/profiles, readOnly: true }
  {{- end }}
{{- end }}
