export const SERVICES = ["ingest", "thumbnail-worker", "summary-worker", "reconciler"] as const;
export type ServiceName = (typeof SERVICES)[number];

/** What a service that was started with an IPC channel sends on it, once it is ready. */
export interface ServiceReady {
  opsUrl: string;
  /** Ingest's API. */
  url?: string;
}

/** A service ends within this time of SIGTERM, whatever is down. */
export const SHUTDOWN_DEADLINE_MS = 25_000;

/** The default of PENSTOCK_LEASE_MS: a process that is silent for this long is dead, and others take over its work. */
export const DEFAULT_LEASE_MS = 10_000;
