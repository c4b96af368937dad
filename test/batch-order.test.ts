import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { type System, startSystem } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";

const STANDSTILL = { perSecond: 0.001 };

let system: System;
let host: ImageHost;
beforeAll(async () => {
  [system, host] = await Promise.all([
    startSystem({ env: { PENSTOCK_BACKOFF_MS: "200" } }),
    startImageHost(),
  ]);
  host.fallback(await makeImage());
});
afterAll(() => Promise.all([system.stop(), host.stop()]));

let made = 0;

/** A tenant with these limits, and what a test does with it. */
async function newTenant(kind, limits) {
  const tenant = await system.tenant({ limits: { [kind]: limits } });
  const item = () => ({
    ref: `r${++made}`,
    ...(kind === "summary" ? { text: `Parcel ${made} is late.` } : { url: `${host.url}/${made}` }),
  });
  return {
    ...tenant,
    async send(count, items = Array.from({ length: count }, item)) {
      const { id } = await tenant.submit({ kind, items });
      onTestFinished(async () => void (await tenant.batches.cancel(id)));
      return id;
    },
    limit: (changed) => system.admin.tenants.update(tenant.id, { limits: { [kind]: changed } }),
    succeeds: (id) =>
      until("a batch to succeed", async () => (await tenant.batches.get(id)).status === "succeeded"),
    /** The batch of each attempt, in the order in which they started. */
    starts: async () =>
      (
        await system.sql(
          `select batch_id from transitions t join items i on i.id = item_id
          where tenant_id = $1 and t.state = 'running' order by at`,
          [tenant.id],
        )
      ).map((row) => row.batch_id),
  };
}

const untilSent = () =>
  until("the outbox to empty", async () => (await system.sql("select from outbox")).length === 0);

describe.each(["thumbnail", "summary"])("%s batches", (kind) => {
  test("one item goes ahead of its tenant's backlog, also after Redis was flushed", async () => {
    const tenant = await newTenant(kind, { perSecond: 10 });
    await tenant.send(5000);
    await tenant.succeeds(await tenant.send(1));

    await tenant.limit(STANDSTILL);
    await untilSent();
    const waiting = await tenant.send(3);
    await untilSent();
    await system.redis.flushall();
    await tenant.limit({ perSecond: 10 });
    await tenant.succeeds(waiting);
  });
});

test("small batches run in the order in which they came, in turn with large ones, which run oldest first", async () => {
  const tenant = await newTenant("summary", { ...STANDSTILL, concurrency: 1 });
  await tenant.succeeds(await tenant.send(1));
  const ids = [];
  for (const count of [100, 101, 3, 120, 2]) ids.push(await tenant.send(count));
  await untilSent();
  await tenant.limit({ perSecond: 1e6, concurrency: 1 });
  for (const id of ids) await tenant.wait(id);

  const order = (await tenant.starts())
    .slice(1)
    .map((id) => "aXbYc"[ids.indexOf(id)])
    .join("");
  expect(order.replace(/[XY]/g, "")).toMatch(/^a{100}b{3}c{2}$/);
  expect(order.replace(/[abc]/g, "")).toMatch(/^X{101}Y{120}$/);
  expect(order).toMatch(/^[XY]?([abc][XY]){105}Y+$/);
});

test("a small batch's retry goes ahead of the backlog too", async () => {
  const image = await makeImage();
  const url = host.serve("/flaky", (_, nth) => (nth === 1 ? { status: 500 } : image));
  const tenant = await newTenant("thumbnail", { perSecond: 10 });
  await tenant.send(1000);
  await tenant.succeeds(await tenant.send(1, [{ ref: "flaky", url }]));
  expect(host.requests.filter(({ path }) => path === "/flaky")).toHaveLength(2);
});

test("the jobs of a few cancelled or erased items do not use their tenant's rate", async () => {
  const tenant = await newTenant("summary", STANDSTILL);
  await tenant.succeeds(await tenant.send(1));
  const cancelled = await tenant.send(10);
  await tenant.send(1, [{ ref: "erased", text: "Forget me." }]);
  const live = await tenant.send(1);
  await tenant.send(100);
  await tenant.send(100);
  await tenant.batches.cancel(cancelled);
  await tenant.items.remove("erased");
  // A new rate opens a new window, which has room for one item.
  await tenant.limit({ perSecond: 0.002 });
  await tenant.succeeds(live);
  expect(await tenant.starts()).toHaveLength(2);
});
