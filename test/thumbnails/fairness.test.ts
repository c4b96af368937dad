import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { type System, startSystem, UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";

let system: System;
let host: ImageHost;
let image: Buffer;
beforeAll(async () => {
  system = await startSystem({ workers: 2 });
  image = await makeImage();
});
afterAll(() => system.stop());
beforeEach(async () => {
  host = await startImageHost();
  host.fallback(image);
});
afterEach(() => host.stop());

const rows = (count, base = host.url) =>
  Array.from({ length: count }, (_, n) => ({ ref: `r${n}`, url: `${base}/${n}` }));
const submit = (tenant, items) => tenant.submit({ kind: "thumbnail", items });

async function oneImageSucceeds() {
  const tenant = await system.tenant();
  expect((await tenant.wait((await submit(tenant, rows(1))).id)).status).toBe("succeeded");
}

test("two processes together keep to a tenant's rate", async () => {
  const tenant = await system.tenant({ limits: { thumbnail: { perSecond: 20 } } });
  const { id } = await tenant.wait((await submit(tenant, rows(240))).id);
  const starts = await system.sql(
    "select at, t.worker_id from transitions t join items i on i.id = item_id where batch_id = $1 and t.state = 'running' order by at",
    [id],
  );
  expect(new Set(starts.map((start) => start.worker_id)).size).toBe(2);
  for (const [n, start] of starts.slice(220).entries())
    expect(start.at - starts[n].at).toBeGreaterThan(10_000);
});

test("two processes together keep to a tenant's concurrency", async () => {
  host.fallback({ delayMs: 100, answer: image });
  const tenant = await system.tenant({ limits: { thumbnail: { concurrency: 3 } } });
  await tenant.wait((await submit(tenant, rows(30))).id);
  expect(host.peakConcurrency).toBe(3);
});

test("two processes together keep to the cap on connections to one host", async () => {
  host.fallback({ delayMs: 200, answer: image });
  const tenant = await system.tenant(UNLIMITED);
  await tenant.wait((await submit(tenant, rows(100))).id);
  expect(host.peakConcurrency).toBe(16);
});

test("a rate below one a second holds, and raising it takes effect at once", async () => {
  const tenant = await system.tenant({ limits: { thumbnail: { perSecond: 0.001 } } });
  const { id } = await submit(tenant, rows(300));
  await until("the first item", async () => (await tenant.batches.get(id)).counts.succeeded > 0);
  await oneImageSucceeds();
  expect((await tenant.batches.get(id)).counts).toMatchObject({ succeeded: 1, pending: 299 });
  await system.admin.tenants.update(tenant.id, { limits: { thumbnail: { perSecond: 500 } } });
  expect((await tenant.wait(id)).status).toBe("succeeded");
});

test("a small tenant does not wait behind a large one", async () => {
  const large = await system.tenant(UNLIMITED);
  const catalogue = `id,url\n${rows(30_000)
    .map(({ ref, url }) => `${ref},${url}\n`)
    .join("")}`;
  const { id } = await large.import(catalogue, { kind: "thumbnail" });
  await until("the large batch to start", () => host.requests.length > 0);
  await oneImageSucceeds();
  expect((await large.batches.cancel(id)).counts.cancelled).toBeGreaterThan(15_000);
});

test("a tenant whose hosts all hang cannot fill the workers", async () => {
  const hanging = await Promise.all(Array.from({ length: 6 }, startImageHost));
  for (const each of hanging) each.fallback({ hang: image });
  const stuck = await system.tenant(UNLIMITED);
  const { id } = await submit(
    stuck,
    hanging.flatMap((each) => rows(40, each.url)),
  );
  const open = () => hanging.flatMap((each) => each.requests).length;
  await until("the shared slots to fill", () => open() >= 48);

  await oneImageSucceeds();
  expect((await stuck.batches.get(id)).counts).toMatchObject({ succeeded: 0, retryable: 0, running: open() });
  await stuck.wait((await stuck.batches.cancel(id)).id);
  await Promise.all(hanging.map((each) => each.stop()));
});

test("a thousand tenants use no more Redis connections than one, and leave nothing in the ready set", async () => {
  const connections = async () => (await system.redis.client("LIST")).trim().split("\n").length;
  await oneImageSucceeds();
  const before = await connections();
  await Promise.all(
    Array.from({ length: 10 }, async () => {
      for (let n = 0; n < 100; n++)
        await (await system.tenant()).submit({ kind: "summary", items: [{ ref: "a", text: "Hello." }] });
    }),
  );
  await until(
    "every batch",
    async () => (await system.sql("select from batches where finished_at is null")).length === 0,
  );
  expect(await connections()).toBe(before);
  await until(
    "the ready set to empty",
    async () => (await system.redis.zcard("penstock:ready:summary:turns")) === 0,
  );
}, 180_000);
