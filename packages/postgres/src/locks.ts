import sql from "sql-template-tag";
import type { Database, Queryable } from "./database.ts";

/** A frozen process stops these heartbeats, and Postgres then ends its idle transaction and so frees the lock. */
const HEARTBEAT_MS = 1000;

/** Takes a named lock until the transaction ends. False if another transaction has it. */
export async function tryLock(tx: Queryable, name: string): Promise<boolean> {
  return (
    (await tx.query(sql`select where pg_try_advisory_xact_lock(hashtext(${`penstock ${name}`}))`)).length > 0
  );
}

/** Runs `work` unless another process holds this lock. The signal aborts if the lock is lost. */
export function exclusively(
  db: Database,
  name: string,
  work: (lost: AbortSignal) => Promise<void>,
): Promise<void> {
  return db.transaction(async (tx) => {
    if (!(await tryLock(tx, name))) return;
    const lost = new AbortController();
    const heartbeat = setInterval(
      () => tx.query(sql`select`).catch((error) => lost.abort(error)),
      HEARTBEAT_MS,
    );
    await work(lost.signal).finally(() => clearInterval(heartbeat));
  });
}
