import pg from "pg";
import sql from "sql-template-tag";
import { connectionOptions } from "./connection-options.ts";
import type { Queryable } from "./database.ts";
import { MIGRATIONS } from "./migrations/index.ts";

const UNDEFINED_TABLE = "42P01";

/** Applies the migrations that are missing, all or none, and returns their names. Concurrent runs take turns. */
export async function migrate(url: string): Promise<string[]> {
  const client = new pg.Client(connectionOptions(url));
  await client.connect();
  try {
    await client.query(`
      begin;
      select pg_advisory_xact_lock(hashtext('penstock migrations'));
      create table if not exists migrations (name text primary key, applied_at timestamptz not null default now())`);
    const { rows } = await client.query<{ name: string }>("select name from migrations");
    const missing = Object.entries(MIGRATIONS).filter(([name]) => !rows.some((row) => row.name === name));
    for (const [name, statements] of missing) {
      await client.query(statements);
      await client.query("insert into migrations (name) values ($1)", [name]);
    }
    await client.query("commit");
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
