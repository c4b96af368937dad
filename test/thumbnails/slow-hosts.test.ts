import { once } from "node:events";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { collect, type System, startSystem, UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

const MB = 2 ** 20;
const SLOTS = 8;
const CONNECTIONS = 4;

let system: System;
let image: Buffer;
beforeAll(async () => {
  system = await startSystem({
    env: {
      PENSTOCK_THUMBNAIL_SLOTS: `${SLOTS}`,
      PENSTOCK_HOST_CONNECTIONS: `${CONNECTIONS}`,
      PENSTOCK_SLOW_FETCH_BYTES: `${16 * MB}`,
      PENSTOCK_FETCH_TIMEOUT_SECONDS: "600",
    },
  });
  image = await makeImage();
});
afterAll(() => system.stop());

async function newHost(route) {
  const host = await startImageHost();
  host.fallback(route);
  onTestFinished(host.stop);
  return host;
}

async function submit(tenant, urls) {
  const items = urls.map((url, n) => ({ ref: `r${n}`, url }));
  const { id } = await tenant.submit({ kind: "thumbnail", items });
  onTestFinished(async () => void (await tenant.batches.cancel(id)));
  return id;
}

const urls = (host, count) => Array.from({ length: count }, (_, n) => `${host.url}/${n}`);
const tenants = (count) => Promise.all(Array.from({ length: count }, () => system.tenant(UNLIMITED)));

test("twenty tenants whose hosts hang leave a healthy tenant more than one image at a time", async () => {
  const hanging = await newHost({ hang: image });
  for (const tenant of await tenants(20)) await submit(tenant, urls(hanging, 10));
  await until("each tenant to use its connections", () => hanging.requests.length === 20 * CONNECTIONS);

  // This host answers nobody until it has as many requests as one tenant may send.
  const healthy = await newHost(() => {
    if (healthy.requests.length >= CONNECTIONS) healthy.release();
    return { hang: image };
  });
  const tenant = await system.tenant();
  expect((await tenant.wait(await submit(tenant, urls(healthy, 30)))).status).toBe("succeeded");
});

test("large bodies that slow hosts send at last are read a few at a time, and all succeed", async () => {
  const body = Buffer.concat([image, Buffer.alloc(24 * MB)]);
  const letGo = new EventTarget();
  const allowed = { first: once(letGo, "first"), last: once(letGo, "last") };
  let read = 0;
  async function raw(response) {
    await allowed.first;
    // Sockets buffer only a part of it, so the write ends when the worker has read most.
    response.writeHead(200, { "content-length": body.length + 1 }).write(body, () => read++);
    await allowed.last;
    response.end("!");
  }
  const host = await newHost({ raw });
  const batches = [];
  for (const tenant of await tenants(6))
    batches.push([tenant, await submit(tenant, urls(host, CONNECTIONS))]);
  await until("every request", () => host.requests.length === 6 * CONNECTIONS);
  await sleep(500);

  letGo.dispatchEvent(new Event("first"));
  await until("the first bodies", () => read >= SLOTS / 4);
  const other = await system.tenant();
  expect((await other.wait(await submit(other, urls(await newHost(image), 5)))).status).toBe("succeeded");
  expect(read).toBe(SLOTS / 4);

  letGo.dispatchEvent(new Event("last"));
  for (const [tenant, id] of batches) expect((await tenant.wait(id)).status).toBe("succeeded");
  expect(host.requests).toHaveLength(6 * CONNECTIONS);
});

test("duplicates of a URL that hangs hold neither its host's permits nor slots", async () => {
  const host = await newHost(image);
  const hangs = host.serve("/hangs", { hang: image });
  const tenant = await system.tenant();
  const id = await submit(tenant, [...Array(20).fill(hangs), ...urls(host, 5)]);
  await until("the other URLs", async () => (await tenant.batches.get(id)).counts.succeeded === 5);
  host.release();
  expect((await tenant.wait(id)).status).toBe("succeeded");
  expect(host.requests.filter(({ path }) => path === "/hangs")).toHaveLength(1);
});

test("a repair asks another item's host only with a permit, and leaves it alone after a 429", async () => {
  const own = await makeImage({ seed: "repair" });
  const [other, gone] = [await newHost({ hang: image }), await newHost(own)];
  const tenant = await system.tenant();
  await tenant.wait(await submit(tenant, [other.serve("/copy", own)]));
  const { id } = await tenant.wait(await submit(tenant, urls(gone, 1)));
  const [item] = await collect(tenant.batches.items(id));
  gone.fallback({ status: 404 });
  other.serve("/copy", (_, nth) => (nth === 2 ? { status: 429, headers: { "retry-after": "2" } } : own));
  await submit(tenant, urls(other, CONNECTIONS));
  await until("the other host to be full", () => other.requests.length === 1 + CONNECTIONS);

  await rm(join(system.dataDir, "objects", item.outputs[0].key));
  const { reconciliations } = system.admin;
  const run = await reconciliations.start({});
  await until("the repair to try its own source", () => gone.requests.length > 1);
  await sleep(500);
  expect(other.peakConcurrency).toBe(CONNECTIONS);

  other.release();
  const copies = () => other.requests.filter(({ path }) => path === "/copy");
  const closedGates = () => system.redis.keys(`penstock:gate:host.${tenant.id}.*:state`);
  await until("the 429 to close the host", async () => (await closedGates()).length > 0);
  await tenant.wait(await submit(tenant, [other.serve("/later", image)]));
  expect(other.requests.find(({ path }) => path === "/later").at - copies()[1].at).toBeGreaterThan(1900);
  expect((await reconciliations.wait(run.id)).counts).toMatchObject({ restored: 1, remaining: 0 });
});
