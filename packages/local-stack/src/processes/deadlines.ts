import { SHUTDOWN_DEADLINE_MS } from "@penstock/contracts";

/** How long a service has after SIGTERM, before SIGKILL. */
export const SERVICE_STOP_MS = SHUTDOWN_DEADLINE_MS + 2000;

/** How long a server has after SIGINT, before SIGKILL. Postgres writes a checkpoint first. */
export const SERVER_STOP_MS = 30_000;

export const STOP_BY_ROLE = {
  service: { signal: "SIGTERM", deadlineMs: SERVICE_STOP_MS },
  server: { signal: "SIGINT", deadlineMs: SERVER_STOP_MS },
} as const;

/** How long a process has to stop if it was never ready, or has lost its supervisor. It has no work to finish. */
export const BRIEF_STOP_MS = 2000;

/** How long the services have to become ready, once the database is. */
export const SERVICE_START_MS = 120_000;
