import { appendFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { migrate } from "@penstock/postgres";
import { execute, hasSharedPostgres, MIGRATED_TEMPLATE } from "@penstock/testkit/database";
import { POSTGRES_LOG, SHARED_POSTGRES } from "@penstock/testkit/run/test-run";
import { startPostgres } from "@penstock/testkit/servers";

const SETTINGS = {
  max_connections: 1000,
  shared_buffers: "512MB",
  // The check for deadlocks needs each message's database, and shows the statements that met.
  log_line_prefix: "%d [%p] ",
  log_error_verbosity: "default",
};

/** Vitest calls this for each project that needs servers, and calls what it returns after the last test. */
export default async function startSharedPostgres(): Promise<(() => Promise<void>) | undefined> {
  if (hasSharedPostgres()) return undefined;
  const folder = await mkdtemp(join(tmpdir(), "penstock-run-"));
  const log = join(folder, "postgres.log");
  const server = await startPostgres({
    settings: SETTINGS,
    onLine: (line) => appendFileSync(log, `${line}\n`),
  });
  const stop = async (): Promise<void> => {
    // SIGQUIT skips the last checkpoint, which would only write data that is about to be removed.
    await server.kill("SIGQUIT");
    await server.stop();
    await rm(folder, { recursive: true });
  };
  try {
    await execute(server.url, `create database ${MIGRATED_TEMPLATE}`);
    await migrate(new URL(MIGRATED_TEMPLATE, server.url).href);
  } catch (error) {
    await stop();
    throw error;
  }
  process.env[SHARED_POSTGRES] = server.url;
  process.env[POSTGRES_LOG] = log;
  return stop;
}
