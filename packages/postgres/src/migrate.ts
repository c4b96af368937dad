import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import sql from "sql-template-tag";
import { connectionOptions } from "./connection-options.ts";
import type { Queryable } from "./database.ts";
import { MIGRATIONS, type Migration } from "./migrations/index.ts";
import { Session } from "./session.ts";

/** Running services queue behind a statement that waits for a lock, so it gives up soon and tries again. */
const LOCK_TIMEOUT_MS = 250;
const RETRY_PAUSE_MS = 500;
const GIVE_UP_MS = 600_000;
const LOCK_NOT_AVAILABLE_OR_DEADLOCK = ["55P03", "40P01"];
const UNDEFINED_TABLE = "42P01";

/** Repeats one transaction until it gets its locks. */
async function whenLocksAllow(client: pg.Client, text: string, values?: unknown[]): Promise<pg.QueryResult> {
  for (const deadline = Date.now() + GIVE_UP_MS; ; await sleep(RETRY_PAUSE_MS)) {
    try {
      return await client.query(text, values);
    } catch (error) {
      const { code = "" } = error as pg.DatabaseError;
      if (!LOCK_NOT_AVAILABLE_OR_DEADLOCK.includes(code) || Date.now() > deadline) throw error;
    }
  }
}

async function apply(client: pg.Client, name: string, migration: Migration): Promise<void> {
  let last = `insert into migrations (name) values (${pg.escapeLiteral(name)})`;
  if (typeof migration === "string") {
    // Postgres runs the statements of one query as one transaction.
    last = `${migration}; ${last}`;
  } else if ("index" in migration) {
    // A concurrent build holds up nobody while it waits. One that was interrupted has left an invalid index.
    await client.query("set lock_timeout = 0");
    await client.query(`drop index concurrently if exists ${migration.index}`);
    await client.query(`create index concurrently ${migration.index} on ${migration.on}`);
    await client.query(`set lock_timeout = ${LOCK_TIMEOUT_MS}`);
  } else {
    let cursor: string | null = null;
    do cursor = (await whenLocksAllow(client, migration.backfill, [cursor])).rows[0]?.cursor ?? null;
    while (cursor !== null);
  }
  await whenLocksAllow(client, last);
}

/** Applies the missing migrations beside running services, and returns their names. Safe to interrupt and repeat. */
export async function migrate(url: string, migrations = MIGRATIONS): Promise<string[]> {
  const client = new Session(connectionOptions(url));
  await client.connect();
  try {
    // A second migrator polls. If it waited inside a statement, the first one's index builds would wait for it.
    const lock = "select where pg_try_advisory_lock(hashtext('penstock migrations'))";
    while ((await client.query(lock)).rowCount === 0) await sleep(RETRY_PAUSE_MS / 10);
    await client.query(`
      set statement_timeout = 0; set lock_timeout = ${LOCK_TIMEOUT_MS};
      create table if not exists migrations (name text primary key, applied_at timestamptz not null default now())`);
    const { rows } = await client.query<{ name: string }>("select name from migrations");
    const missing = Object.entries(migrations).filter(([name]) => !rows.some((row) => row.name === name));
    for (const [name, migration] of missing) await apply(client, name, migration);
    return missing.map(([name]) => name);
  } finally {
    await client.end();
  }
}

/** Migrations that this code does not know are fine: during a rolling upgrade the database is ahead. */
export async function isMigrated(db: Queryable): Promise<boolean> {
  const names = Object.keys(MIGRATIONS);
  try {
    return (await db.query(sql`select from migrations where name = any(${names})`)).length === names.length;
  } catch (error) {
    if (error instanceof pg.DatabaseError && error.code === UNDEFINED_TABLE) return false;
    throw error;
  }
}
