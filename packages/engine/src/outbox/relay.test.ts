import { TenantSettings } from "@penstock/contracts";
import { openDatabase } from "@penstock/postgres";
import { openQueues } from "@penstock/queue";
import { createDatabase } from "@penstock/testkit/database";
import { startRedis } from "@penstock/testkit/servers";
import { until } from "@penstock/testkit/until";
import { afterAll, expect, test } from "vitest";
import { cancelItems } from "../batches/cancel-retry.ts";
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

async function publish(tenantId, ref) {
  const batchId = await openBatch(db, tenantId, "toy", {});
  const [itemId] = await appendItems(db, records.kinds.toy, batchId, [
    { ref, position: 1, row: 1, input: {}, lane: "p" },
  ]);
  const counts = { skippedRows: 0, accepted: 1, maxOutstanding: 10 };
  await publishBatch(records, { batchId, tenantId, identity: { hash: ref }, ...counts });
  return { batchId, itemId };
}

/** One look at the outbox, as by another process. */
function relayOnce(through) {
  const relay = startRelay(db, through, 10_000, (error) => expect.unreachable(String(error)));
  relay.kick();
  return relay.stop();
}

test("a purge also removes the jobs that another relay had read before their batch was cancelled", async () => {
  const { id: tenantId } = await createTenant(records, "shop", TenantSettings.parse({}));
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

  const taken = [await queue.take("worker"), await queue.take("worker")];
  expect(taken.map(({ job }) => job?.itemId)).toEqual([next.itemId, undefined]);
});
