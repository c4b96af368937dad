import { TenantSettings } from "@penstock/contracts";
import { openDatabase, sql } from "@penstock/postgres";
import { openQueues } from "@penstock/queue";
import { createDatabase } from "@penstock/testkit/database";
import { startRedis } from "@penstock/testkit/servers";
import { until } from "@penstock/testkit/until";
import { Redis } from "ioredis";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { cancelItems } from "../batches/cancel.ts";
import { appendItems, openBatch, publishBatch } from "../batches/loading.ts";
import { createTenant } from "../tenants/tenants.ts";
import { purgeQueue } from "./outbox.ts";
import { startRelay } from "./relay.ts";

const [databaseUrl, redis] = await Promise.all([createDatabase(), startRedis()]);
const db = openDatabase(databaseUrl);
const records = { db, kinds: { toy: { name: "toy" } } };
const queues = openQueues(redis.url);
await until("Redis", queues.isConnected);
afterAll(async () => {
  queues.close();
  await db.close();
  await redis.stop();
});

async function publish(tenantId, ref, count = 1) {
  const batchId = await openBatch(db, tenantId, "toy", {});
  const item = { ref, position: 1, row: 1, input: {}, lane: "p" };
  const itemIds = await appendItems(db, records.kinds.toy, batchId, Array(count).fill(item));
  const counts = { skippedRows: 0, accepted: count, maxOutstanding: 10_000 };
  await publishBatch(records, { batchId, tenantId, identity: { hash: ref }, ...counts });
  return { batchId, itemIds };
}

const newTenant = async (id) => (await createTenant(records, id, TenantSettings.parse({}))).id;

async function takeAll(tenantId) {
  const queue = queues.of("toy", tenantId);
  await queue.setLimits({ perSecond: 1e6, concurrency: 1e6 }, 1000);
  return (await queue.take("worker", { count: 10_000, first: "small" })).jobs.map((job) => job.itemId);
}

/** One look at the outbox, as by another process. */
function relayOnce(through, onError = (error) => expect.unreachable(String(error))) {
  const relay = startRelay(db, { ...through, onConnected() {} }, 10_000, onError);
  relay.kick();
  return relay.stop();
}

test("a purge also removes the jobs that another relay had read before their batch was cancelled", async () => {
  const tenantId = await newTenant("shop");
  const queue = queues.of("toy", tenantId);
  const cancelled = await publish(tenantId, "cancelled");
  let resume = null;
  async function addLate(jobs) {
    await new Promise((resolve) => {
      resume = resolve;
    });
    await queue.add(jobs);
  }
  const slow = relayOnce({ ...queues, of: () => ({ ...queue, add: addLate }) });
  await until("the slow relay to read its items", () => resume !== null);

  await cancelItems(records, cancelled.batchId);
  await purgeQueue(db, { tenantId, kind: "toy" });
  await relayOnce(queues);
  resume();
  await slow;
  const next = await publish(tenantId, "next");
  await relayOnce(queues);

  expect(await takeAll(tenantId)).toEqual(next.itemIds);
});

test("several relays send a tenant's large batches oldest first", async () => {
  const tenantId = await newTenant("ordered");
  const batches = [];
  for (const count of [3500, 101, 1500]) batches.push(await publish(tenantId, `of ${count}`, count));
  await until("the outbox to empty", async () => {
    await Promise.all([relayOnce(queues), relayOnce(queues)]);
    return (await db.query(sql`select from outbox`)).length === 0;
  });
  const order = (await takeAll(tenantId)).map((id) => batches.findIndex((each) => each.itemIds.includes(id)));
  expect(order).toEqual(batches.flatMap(({ itemIds }, index) => itemIds.map(() => index)));
});

test("a row that always fails holds up no other, is reported, and is sent once it can be", async () => {
  const [broken, healthy] = [await newTenant("broken"), await newTenant("healthy")];
  const raw = new Redis(redis.url);
  onTestFinished(() => raw.disconnect());
  await raw.set("penstock:toy.broken:meta", "not a hash");
  const stuck = await publish(broken, "stuck");
  const behind = await publish(healthy, "behind", 2500);

  const blamed = [];
  const relay = startRelay(db, queues, 10_000, (_, row) => blamed.push(row?.tenantId));
  onTestFinished(relay.stop);
  const rowsLeft = () => db.query(sql`select tenant_id, failures > 0 as failed from outbox`);
  relay.kick();
  await until("the other rows to be sent", async () => (await rowsLeft()).length === 1);
  expect(await rowsLeft()).toEqual([{ tenantId: broken, failed: true }]);
  expect(new Set(blamed)).toEqual(new Set([broken]));
  expect(await takeAll(healthy)).toEqual(behind.itemIds);

  await raw.del("penstock:toy.broken:meta");
  await until("the row to be sent", async () => {
    relay.kick();
    return (await rowsLeft()).length === 0;
  });
  expect(await takeAll(broken)).toEqual(stuck.itemIds);
});

test("no row is blamed while Redis takes no writes", async () => {
  await publish(await newTenant("patient"), "waiting");
  const raw = new Redis(redis.url);
  await raw.config("SET", "min-replicas-to-write", 1);
  await relayOnce(queues, () => {});
  await raw.config("SET", "min-replicas-to-write", 0);
  raw.disconnect();
  expect(await db.query(sql`select failures from outbox`)).toEqual([{ failures: 0 }]);
});
