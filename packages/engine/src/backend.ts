import { type Database, isMigrated, openDatabase } from "@penstock/postgres";
import { openQueues, type Queues } from "@penstock/queue";
import { pause, type Service, type ServiceEnv } from "@penstock/service";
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

/** Resolves once Postgres can be reached and is migrated. Redis may come later. */
export async function openBackend({ config, log }: Service<ServiceEnv>): Promise<Backend> {
  const lastSaid = new Map<string, number>();
  const complain: Backend["complain"] = (message, error) => {
    if (Date.now() - (lastSaid.get(message) ?? 0) < COMPLAIN_EVERY_MS) return;
    lastSaid.set(message, Date.now());
    log.warn({ err: error }, message);
  };

  const leaseMs = config.PENSTOCK_LEASE_MS;
  const db = openDatabase(config.DATABASE_URL);
  const queues = openQueues(config.REDIS_URL, leaseMs);
  queues.onConnectionError((error) => {
    // A refusal is a server that is starting; if it lasts, the commands that fail say so.
    if (error.code !== "ECONNREFUSED") complain("cannot connect to Redis", error);
  });
  for (let tries = 1; ; tries++) {
    const migrated = await isMigrated(db).catch((error: unknown) => error);
    if (migrated === true) break;
    // In the local stack the servers are starting at this very moment, which is no news.
    const late = tries > 100;
    if (late && migrated === false) complain("waiting for `penstock migrate`");
    else if (late) complain("waiting for Postgres", migrated);
    await pause(late ? 10 * POLL_MS : POLL_MS);
  }

  const relay = startRelay(db, queues, leaseMs, (error) =>
    complain("could not enqueue; it will be tried again", error),
  );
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
