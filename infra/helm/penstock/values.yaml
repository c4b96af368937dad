image:
  # Required. Each service runs REPOSITORY/SERVICE:TAG, such as registry.example.com/penstock/ingest:0.1.0.
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  pullSecrets: []

# Required. An existing Secret with DATABASE_URL, REDIS_URL and PENSTOCK_ADMIN_KEY, and with
# AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY unless the service account has a role.
# A service gets only the keys that it uses.
secret: ""

# Required. s3://bucket/prefix
storageUrl: ""

# An existing Secret whose ca.crt signed the certificates of Postgres, Redis or S3, if no public authority did.
caSecret: ""

# Summary profiles by name, as in a PENSTOCK_PROFILES file.
profiles: {}
# An existing Secret with the variables that the profiles' apiKeyEnv name. Only summary workers get it.
providerSecret: ""

# Variables for every service, such as AWS_REGION, PENSTOCK_PUBLIC_URL or OTEL_EXPORTER_OTLP_ENDPOINT.
env: {}

# Each also takes env, serviceAccountName, nodeSelector, tolerations and affinity.
services:
  ingest:
    replicas: 2
    resources:
      requests: { cpu: 250m, memory: 512Mi }
      limits: { memory: 2Gi }
  thumbnail-worker:
    replicas: 2
    env:
      # Images at once. Keep it at one more than the cores requested: with no CPU limit a pod sees all of its node's.
      PENSTOCK_RENDER_CONCURRENCY: 3
    resources:
      requests: { cpu: 2, memory: 1Gi }
      limits: { memory: 3Gi }
    autoscaling: { enabled: false, minReplicas: 1, maxReplicas: 10, eligiblePerReplica: 500 }
  summary-worker:
    replicas: 2
    resources:
      requests: { cpu: 250m, memory: 256Mi }
      limits: { memory: 1Gi }
    autoscaling: { enabled: false, minReplicas: 1, maxReplicas: 5, eligiblePerReplica: 2000 }
  reconciler:
    replicas: 2
    resources:
      requests: { cpu: 100m, memory: 256Mi }
      limits: { memory: 1Gi }

# For autoscaling, which needs KEDA: a Prometheus that scrapes the reconciler and adds a namespace label.
prometheusUrl: ""

# Makes a PodMonitor for the Prometheus Operator. Pods have prometheus.io annotations either way.
podMonitor:
  enabled: false
  labels: {}
