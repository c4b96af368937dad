import { type Database, isMigrated, openDatabase } from "@penstock/postgres";
import { InvalidRedisUrl, openQueues, type Queues } from "@penstock/queue";
import { ConfigError, pause, type Service, type ServiceEnv } from "@penstock/service";
import { type Relay, startRelay } from "./outbox/relay.ts";

const POLL_MS = 50;
const COMPLAIN_EVERY_MS = 10_000;

/** What every service stands on: Postgres, the queues in Redis, and the relay that fills them from Postgres. */
export interface Backend {
  db: Database;
  queues: Queues;
  relay: Relay;
  leaseMs: number;
  /** Logs a passing fault, but the same one at most every ten seconds. */
  complain(message: string, error?: unknown): void;
  close(): Promise<void>;
}

function openRedis({ REDIS_URL, PENSTOCK_LEASE_MS }: ServiceEnv, complain: Backend["complain"]): Queues {
  let queues: Queues;
  try {
    queues = openQueues(REDIS_URL, PENSTOCK_LEASE_MS);
  } catch (error) {
    throw error instanceof InvalidRedisUrl ? new ConfigError(`REDIS_URL: ${error.message}`) : error;
  }
  queues.onConnectionError((error) => {
    // A refusal is a server that is starting; if it lasts, the commands that fail say so.
    if (error.code !== "ECONNREFUSED") complain("cannot connect to Redis", error);
  });
  // Asked at each connection, since the server after a failover has settings of its own.
  queues.onConnected(async () => {
    const policy = await queues.evictionPolicy().catch(() => undefined);
    if (policy)
      complain(`Redis may evict jobs and limits: its maxmemory-policy is ${policy}. Set it to noeviction`);
  });
  return queues;
}

/** Resolves once Postgres can be reached and is migrated. Redis may come later. */
export async function openBackend({ config, log }: Service<ServiceEnv>): Promise<Backend> {
  const lastSaid = new Map<string, number>();
  const complain: Backend["complain"] = (message, error) => {
    if (Date.now() - (lastSaid.get(message) ?? 0) < COMPLAIN_EVERY_MS) return;
    lastSaid.set(message, Date.now());
    log.warn({ err: error }, message);
  };

  const leaseMs = config.PENSTOCK_LEASE_MS;
  const queues = openRedis(config, complain);
  const db = openDatabase(config.DATABASE_URL, () =>
    complain("DATABASE_URL leads to a pooler in transaction mode, which is unsafe. Use session mode"),
  );
  for (let tries = 1; ; tries++) {
    const migrated = await isMigrated(db).catch((error: unknown) => error);
    if (migrated === true) break;
    // In the local stack the servers are starting at this very moment, which is no news.
    const late = tries > 100;
    if (late && migrated === false) complain("waiting for `penstock migrate`");
    else if (late) complain("waiting for Postgres", migrated);
    await pause(late ? 10 * POLL_MS : POLL_MS);
  }

  const relay = startRelay(db, queues, leaseMs, (error, row) => {
    const what = row ? `send an outbox row for the queue ${row.kind}.${row.tenantId}` : "enqueue";
    complain(`could not ${what}; it will be tried again`, error);
  });
  return {
    db,
    queues,
    relay,
    leaseMs,
    complain,
    async close() {
      await relay.stop();
      queues.close();
      await db.close();
    },
  };
}
