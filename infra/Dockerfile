# One image per service. From the repository's root:
#   docker build -f infra/Dockerfile --target ingest -t penstock/ingest .
ARG NODE=26-trixie

FROM node:${NODE} AS build
WORKDIR /source
COPY . .
# Under npm, the package's `prepare` script installs and builds with the pinned pnpm.
RUN npm run prepare && node scripts/assemble.mjs /services

FROM node:${NODE}-slim AS service
WORKDIR /app
ENV NODE_ENV=production PENSTOCK_HOST=0.0.0.0 PENSTOCK_OPS_PORT=9464
EXPOSE 9464
# A new volume that is mounted here takes this folder's owner, so the service can write to it.
RUN install -d -o 1000 -g 1000 /var/lib/penstock/objects
# The image's `node` user, as a number so that Kubernetes can tell that it is not root.
USER 1000:1000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PENSTOCK_OPS_PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
CMD ["node", "service/dist/main.js"]

# Also applies migrations: node service/dist/migrate.js
FROM service AS ingest
ENV UV_THREADPOOL_SIZE=8
EXPOSE 4000
COPY --from=build /services/ingest .

FROM service AS thumbnail-worker
# The base image has no font for the text in an SVG. fontconfig also builds the cache, which a read-only root cannot.
USER root
RUN apt-get update && apt-get install -y --no-install-recommends fontconfig fonts-dejavu-core \
  && rm -rf /var/lib/apt/lists/*
USER 1000:1000
# Each encode holds a thread, so this leaves some for files and DNS on up to 52 cores. Idle ones cost little.
ENV UV_THREADPOOL_SIZE=64 MALLOC_ARENA_MAX=2 MALLOC_MMAP_THRESHOLD_=33554432 MALLOC_TRIM_THRESHOLD_=67108864
COPY --from=build /services/thumbnail-worker .

FROM service AS summary-worker
ENV NODE_OPTIONS=--max-semi-space-size=64
COPY --from=build /services/summary-worker .

FROM service AS reconciler
ENV UV_THREADPOOL_SIZE=8
COPY --from=build /services/reconciler .
