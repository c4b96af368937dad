import { SHUTDOWN_DEADLINE_MS } from "@penstock/contracts";

/** How long a service has after SIGTERM, before SIGKILL. */
export const SERVICE_STOP_MS = SHUTDOWN_DEADLINE_MS + 2000;

/** How long a server has after SIGINT, before SIGKILL. Postgres writes a checkpoint first. */
export const SERVER_STOP_MS = 30_000;

/** For a process with no work worth waiting for: one that was never ready, or has lost its supervisor. */
export const BRIEF_STOP_MS = 2000;

/** How long the services have to become ready, once the database is. */
export const SERVICE_START_MS = 120_000;
