import { randomBytes } from "node:crypto";
import pg from "pg";
import { FILE_ID, runVariable, SHARED_POSTGRES } from "./run/test-run.ts";

/** The database that the test run migrates once, and that `createDatabase` copies. */
export const MIGRATED_TEMPLATE = "migrated";

/** False outside a test run, as in a benchmark. */
export function hasSharedPostgres(): boolean {
  return Boolean(process.env[SHARED_POSTGRES]);
}

/**
 * Gives the URL of a new database in the shared Postgres, with every migration applied unless it is to be `empty`.
 * It lasts until the run ends. A test that stops or reconfigures the server needs `startPostgres` instead.
 */
export async function createDatabase({ empty = false } = {}): Promise<string> {
  const server = runVariable(SHARED_POSTGRES);
  const name = `${runVariable(FILE_ID)}_${randomBytes(4).toString("hex")}`;
  await execute(server, `create database ${name} template ${empty ? "template0" : MIGRATED_TEMPLATE}`);
  return new URL(name, server).href;
}

/** Runs one statement on a connection of its own. */
export async function execute(url: string, statement: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
