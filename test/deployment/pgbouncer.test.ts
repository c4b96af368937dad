import { once } from "node:events";
import { openDatabase, sql } from "@penstock/postgres";
import { createDatabase } from "@penstock/testkit/database";
import { startRedis } from "@penstock/testkit/servers";
import { startPgBouncer } from "@penstock/testkit/topologies/pgbouncer";
import { until } from "@penstock/testkit/until";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { install } from "./installation.ts";

const database = await createDatabase({ empty: true });
const bouncer = await startPgBouncer(database);
// Asked politely, PgBouncer would wait for its clients to leave.
const stop = (server) => server.kill().then(server.stop);
afterAll(() => stop(bouncer));

function open(url, onSharedSession?) {
  const db = openDatabase(url, onSharedSession);
  onTestFinished(() => db.close());
  return db;
}

async function startOwnBouncer(settings) {
  const own = await startPgBouncer(database, settings);
  onTestFinished(() => stop(own));
  return own;
}

test("the migrator and all services work through a PgBouncer with its default settings", async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const penstock = await install({ DATABASE_URL: bouncer.url, REDIS_URL: redis.url });
  const replicas = await penstock.startAll();
  const batches = await penstock.submitBoth(20);
  for (const { id } of batches) expect(await penstock.shop.wait(id)).toMatchObject({ status: "succeeded" });
  expect(replicas.map((replica) => replica.log).join("")).not.toMatch(/"level":"(warn|error)"/);
  expect(await Promise.all(replicas.map((replica) => replica.stop()))).toEqual([0, 0, 0, 0]);
}, 120_000);

test.each([
  ["directly", database],
  ["through PgBouncer", bouncer.url],
])("Penstock's settings and the URL's are in force %s, and PGOPTIONS is not", async (_, url) => {
  vi.stubEnv("PGOPTIONS", "-c work_mem=77MB");
  onTestFinished(() => void vi.unstubAllEnvs());
  const options = encodeURIComponent("-c search_path=shop,\\ public --random-page-cost=2 -cgeqo=off");
  const db = open(`${url}?options=${options}&lock_timeout=3000`);
  const expected = {
    jit: "off",
    TimeZone: "UTC",
    DateStyle: "ISO, MDY",
    statement_timeout: "20000",
    idle_in_transaction_session_timeout: "8000",
    tcp_keepalives_idle: "5",
    search_path: "shop, public",
    random_page_cost: "2",
    geqo: "off",
    lock_timeout: "3000",
    work_mem: "4096",
  };
  const read = "select json_object_agg(name, setting) as settings from pg_settings";
  expect((await db.query(sql([read])))[0].settings).toMatchObject(expected);

  const session = db.newSession();
  await session.connect();
  expect((await session.query(read)).rows[0].settings).toMatchObject(expected);
  await session.query("listen bell");
  await Promise.all([once(session, "notification"), db.query(sql`notify bell`)]);
  await session.end();
});

test("when PgBouncer has no connection to spare, statements share those that the process has", async () => {
  const db = open((await startOwnBouncer({ default_pool_size: 2 })).url);
  await Promise.all([db.ping(), db.query(sql`select`)]);
  const numbers = [1, 2, 3, 4, 5];
  const answers = await Promise.all(numbers.map((n) => db.query(sql`select ${n}::int as n`)));
  expect(answers.flat()).toEqual(numbers.map((n) => ({ n })));
});

test("a pooler in transaction mode is noticed", async () => {
  const noticed = vi.fn();
  const db = open((await startOwnBouncer({ pool_mode: "transaction" })).url, noticed);
  await db.ping();
  await until("the warning", async () => {
    await db.transaction((tx) => tx.query(sql`select`).then(db.ping));
    return noticed.mock.calls.length > 0;
  });
  expect(noticed).toHaveBeenCalled();
});
