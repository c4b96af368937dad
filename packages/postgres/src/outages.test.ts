import { once } from "node:events";
import { startFaultProxy } from "@penstock/testkit/fault-proxy";
import { startPostgres, type TestServer } from "@penstock/testkit/servers";
import { until } from "@penstock/testkit/until";
import sql from "sql-template-tag";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { type Database, openDatabase } from "./database.ts";
import { DatabaseUnavailable } from "./errors.ts";
import { throughOutage } from "./grouped.ts";

let postgres: TestServer;
let direct: Database;
beforeAll(async () => {
  postgres = await startPostgres();
  direct = openDatabase(postgres.url);
});
afterAll(async () => {
  await direct.close();
  await postgres.stop();
});

async function openBehindProxy() {
  const proxy = await startFaultProxy(postgres.url);
  const db = openDatabase(proxy.url);
  onTestFinished(async () => {
    await proxy.stop();
    await db.close();
  });
  await db.ping();
  return { proxy, db };
}

test("when the network goes silent, statements fail and idle sessions end", async () => {
  const { proxy, db } = await openBehindProxy();
  const session = db.newSession();
  await Promise.all([session.connect(), db.query(sql`select 1`)]);
  const ended = once(session, "error");
  proxy.freeze();
  proxy.heal();

  await expect(db.query(sql`select 1`)).rejects.toThrow(DatabaseUnavailable);
  await ended;
  expect(await db.query(sql`select 1 as one`)).toEqual([{ one: 1 }]);
}, 30_000);

test("a slow statement is not taken for a silent network", async () => {
  const { db } = await openBehindProxy();
  expect(await db.query(sql`select 1 as one from pg_sleep(7)`)).toEqual([{ one: 1 }]);
});

// Only Linux lets Postgres give up on a client that has stopped reading.
test.runIf(process.platform === "linux")(
  "a process that freezes while a large answer is on its way does not keep its rows locked",
  async () => {
    await direct.query(sql`create table shelf as select 1 as id`);
    const { proxy, db } = await openBehindProxy();
    const large = sql`update shelf set id = id returning pg_sleep(1), repeat('x', 30000000)`;
    const lost = db.query(large).catch((error) => error);
    const sleeping = sql`select from pg_stat_activity where wait_event = 'PgSleep' and query like 'update%'`;
    await until("the row to be locked", async () => (await direct.query(sleeping)).length > 0);
    proxy.freeze();

    const updated = await throughOutage(() => direct.query(sql`update shelf set id = 2 returning id`));
    expect(updated).toEqual([{ id: 2 }]);
    expect(await lost).toBeInstanceOf(DatabaseUnavailable);
  },
  40_000,
);

test("a statement that goes with the commit and fails takes its transaction with it", async () => {
  await direct.query(sql`create table once (n int primary key)`);
  const twice = direct.transaction(async (tx) => {
    await tx.query(sql`insert into once values (1)`);
    tx.send(sql`insert into once values (1)`);
  });
  await expect(twice).rejects.toThrow("duplicate key");
  expect(await direct.query(sql`select from once`)).toEqual([]);
});

test("a lock that cannot be had is a passing fault for the statements sent behind it too", async () => {
  await direct.query(sql`create table contested ()`);
  await direct.transaction(async (holder) => {
    await holder.query(sql`lock table contested`);
    const refused = direct.transaction((tx) => {
      tx.send(sql`lock table contested nowait`);
      return tx.query(sql`select from contested`);
    });
    await expect(refused).rejects.toThrow(DatabaseUnavailable);
  });
});

test("options in the URL add to the session's settings", async () => {
  const db = openDatabase(`${postgres.url}?options=-c%20search_path%3Dshop`);
  onTestFinished(() => db.close());
  const settings = sql`select current_setting('search_path') as path, current_setting('jit') as jit`;
  expect(await db.query(settings)).toEqual([{ path: "shop", jit: "off" }]);
});
