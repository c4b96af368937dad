import { createDatabase } from "@penstock/testkit/database";
import { startFaultProxy } from "@penstock/testkit/fault-proxy";
import { until } from "@penstock/testkit/until";
import sql from "sql-template-tag";
import { afterAll, expect, test } from "vitest";
import { openDatabase } from "./database.ts";
import { DatabaseUnavailable } from "./errors.ts";
import { grouped, throughOutage } from "./grouped.ts";

const TOO_SLOW = "longer than the statement_timeout of 500 ms";
const url = await createDatabase({ empty: true });
const patient = openDatabase(url);
const db = openDatabase(`${url}?statement_timeout=500`);
afterAll(() => Promise.all([db.close(), patient.close()]));

test("a statement that is itself too slow fails, and is not waited out", async () => {
  await expect(throughOutage(() => db.query(sql`select pg_sleep(5)`))).rejects.toThrow(TOO_SLOW);
}, 10_000);

test("each of the statements that are sent together has the whole timeout", async () => {
  const sent = db.transaction(async (tx) => {
    for (let count = 0; count < 14; count++) tx.send(sql`select pg_sleep(0.2)`);
    tx.send(sql`select pg_sleep(5)`);
  });
  await expect(sent).rejects.toThrow(TOO_SLOW);
});

test("a slow value fails only its own call, and one that is slow for a while loses nothing", async () => {
  let slowMoments = 3;
  const write = grouped(async (inputs) => {
    const slow = inputs.includes("always") || (inputs.includes("for a while") && --slowMoments > 0);
    await db.query(sql`select pg_sleep(${slow ? 5 : 0})`);
    return inputs;
  });
  const [always, ...others] = await Promise.allSettled(["always", "quick", "for a while"].map(write));
  expect(always.reason.message).toContain(TOO_SLOW);
  expect(others.map((result) => result.value)).toEqual(["quick", "for a while"]);
}, 15_000);

test("a statement whose time runs out behind a lock is waited out", async () => {
  await patient.query(sql`create table shelf as select 1 as id`);
  let tries = 0;
  let update = Promise.resolve([]);
  await patient.transaction(async (holder) => {
    await holder.query(sql`update shelf set id = 2`);
    update = throughOutage(() => {
      tries++;
      return db.query(sql`update shelf set id = id + 1 returning id`);
    });
    await Promise.race([update, until("two timeouts", () => tries > 2)]);
  });
  expect(await update).toEqual([{ id: 3 }]);
});

test("a statement that an operator cancels may be repeated", async () => {
  const cancelled = patient.query(sql`select pg_sleep(15)`).catch((error) => error);
  const cancel = sql`select pg_cancel_backend(pid) from pg_stat_activity where query = 'select pg_sleep(15)'`;
  await until("the statement", async () => (await db.query(cancel)).length > 0);
  expect(await cancelled).toBeInstanceOf(DatabaseUnavailable);
});

test("a connection that dies alone is an outage, once its answer is overdue", async () => {
  const proxy = await startFaultProxy(url);
  const behind = openDatabase(`${proxy.url}?statement_timeout=500`);
  const frozen = proxy.freezeAt("lost on the way");
  const lost = behind.query(sql`select 'lost on the way'`).catch((error) => error);
  await frozen;
  expect(await lost).toMatchObject({ message: "Postgres is unavailable: an answer is overdue" });
  await proxy.stop();
  await behind.close();
});
