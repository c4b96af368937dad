# Penstock on one machine. Secrets come from .env: see .env.example and docs/deployment.md.
name: penstock

x-database: &database
  DATABASE_URL: postgres://penstock:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/penstock

x-backend: &backend
  <<: *database
  REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: http://jaeger:4318/v1/traces

x-storage: &storage
  PENSTOCK_STORAGE_URL: file:///var/lib/penstock/objects

x-confined: &confined
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-service: &service
  <<: *confined
  restart: unless-stopped
  # A service takes up to 25 s to finish or hand back its work.
  stop_grace_period: 30s
  # On disk, since an import that is spooled here can be a gigabyte.
  volumes: [/tmp]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-service-with-store: &service-with-store
  <<: *service
  volumes: [/tmp, "objects:/var/lib/penstock/objects"]

x-check: &check
  interval: 5s
  timeout: 5s
  start_period: 60s

services:
  ingest:
    <<: *service-with-store
    build: { context: ., dockerfile: infra/Dockerfile, target: ingest }
    environment:
      <<: [*backend, *storage]
      PENSTOCK_ADMIN_KEY: ${PENSTOCK_ADMIN_KEY:?set it in .env}
      PENSTOCK_PUBLIC_URL: ${PENSTOCK_PUBLIC_URL:-}
      PENSTOCK_TRACE_URL: http://127.0.0.1:16686/trace/{traceId}
    ports: ["127.0.0.1:4000:4000"]

  thumbnail-worker:
    <<: *service-with-store
    build: { context: ., dockerfile: infra/Dockerfile, target: thumbnail-worker }
    environment:
      <<: [*backend, *storage]
      PENSTOCK_ALLOW_SOURCES: ${PENSTOCK_ALLOW_SOURCES:-}

  summary-worker:
    <<: *service
    build: { context: ., dockerfile: infra/Dockerfile, target: summary-worker }
    environment:
      <<: *backend
      PENSTOCK_PROFILES: /etc/penstock/profiles.json
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
    configs: [{ source: profiles, target: /etc/penstock/profiles.json }]

  reconciler:
    <<: *service-with-store
    build: { context: ., dockerfile: infra/Dockerfile, target: reconciler }
    environment:
      <<: [*backend, *storage]
      PENSTOCK_ALLOW_SOURCES: ${PENSTOCK_ALLOW_SOURCES:-}

  migrate:
    <<: *confined
    build: { context: ., dockerfile: infra/Dockerfile, target: ingest }
    command: [node, service/dist/migrate.js]
    environment: *database
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:18
    restart: unless-stopped
    command:
      - postgres
      - --max_connections=300
      # A failed statement and its details may quote a document.
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_USER: penstock
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    shm_size: 256mb
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      <<: *check
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=penstock]

  redis:
    image: redis:8
    restart: unless-stopped
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?set it in .env}
      - --maxmemory
      - ${REDIS_MAXMEMORY:-1gb}
      - --maxmemory-policy
      - noeviction
      - --appendonly
      - "yes"
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *check
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  jaeger:
    image: jaegertracing/jaeger:2.17.0
    restart: unless-stopped
    ports: ["127.0.0.1:16686:16686"]
    healthcheck:
      <<: *check
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:13133/status"]

  prometheus:
    image: prom/prometheus:v3.13.1
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./infra/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      <<: *check
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    image: grafana/grafana:13.2.3
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in .env}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./infra/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./infra/grafana/dashboards:/var/lib/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    healthcheck:
      <<: *check
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]

configs:
  profiles:
    file: ${PENSTOCK_PROFILES:-./infra/no-profiles.json}

volumes:
  postgres:
  redis:
  objects:
  prometheus:
  grafana:
