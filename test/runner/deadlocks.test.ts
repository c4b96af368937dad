import { createDatabase, execute } from "@penstock/testkit/database";
import { findDeadlocks } from "@penstock/testkit/run/deadlocks";
import { FILE_ID } from "@penstock/testkit/run/test-run";
import { startPostgres } from "@penstock/testkit/servers";
import { startTestStack } from "@penstock/testkit/stack";
import pg from "pg";
import { afterEach, expect, test, vi } from "vitest";

// Each test poses as another test file, since its deadlock would fail this one.
afterEach(() => vi.unstubAllEnvs());

async function causeDeadlock(url) {
  await execute(url, "create table pot (); create table lid ()");
  const [one, other] = [new pg.Client(url), new pg.Client(url)];
  await Promise.all([one.connect(), other.connect()]);
  await Promise.all([one.query("begin; lock pot"), other.query("begin; lock lid")]);
  await Promise.allSettled([one.query("lock lid"), other.query("lock pot")]);
  await Promise.all([one.end(), other.end()]);
}

test("a deadlock in the shared Postgres counts against the file that made the database, and no other", async () => {
  vi.stubEnv(FILE_ID, "guilty");
  await causeDeadlock(await createDatabase({ empty: true }));
  expect(await findDeadlocks()).toEqual([expect.stringMatching(/deadlock detected.*lock lid/s)]);

  vi.stubEnv(FILE_ID, "innocent");
  expect(await findDeadlocks()).toEqual([]);
});

test("a deadlock in a private Postgres counts against the file that started it", async () => {
  vi.stubEnv(FILE_ID, "with_server");
  const server = await startPostgres();
  await causeDeadlock(server.url).finally(server.stop);
  expect(await findDeadlocks()).toEqual([expect.stringContaining("deadlock detected")]);
});

test("a deadlock in a stack's own Postgres counts against the file that started the stack", async () => {
  vi.stubEnv(FILE_ID, "with_stack");
  const stack = await startTestStack({ ownPostgres: true });
  await causeDeadlock(stack.info.databaseUrl).finally(stack.stop);
  expect(await findDeadlocks()).toEqual([expect.stringContaining("deadlock detected")]);
});
