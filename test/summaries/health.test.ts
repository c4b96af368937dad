import { connect, createServer } from "node:net";
import { freePort, LOOPBACK } from "@penstock/local-stack/servers";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect, onTestFinished, test } from "vitest";
import { blocked, finished, settled, summarize, tickets, useSummaries } from "./setup.ts";

const closedPort = await freePort();
const OUTAGES = ["overloaded", "server_error", "bad_request", "forbidden", "reset"];
const OTHERS = ["one-bad", "two-bad", "mixed", "lone", "scattered", "flaky", "onset", "turns"];
const { world } = useSummaries(
  {
    ...Object.fromEntries([...OUTAGES, ...OTHERS].map((name) => [name, {}])),
    distant: { baseUrl: `http://${LOOPBACK}:${closedPort}/v1` },
  },
  { PENSTOCK_PROBE_MS: "300" },
);

const submit = async (tenant, items) => (await tenant.submit({ kind: "summary", items })).id;
const forbidBad = ({ text }) => (text.startsWith("bad") ? "forbidden" : "ok");
const statesIn = async (batchId) =>
  (
    await world.system.sql(
      "select distinct t.state from transitions t join items i on i.id = item_id where batch_id = $1",
      [batchId],
    )
  ).map(({ state }) => state);

async function expectUnharmed(tenant, id) {
  expect((await finished(tenant, id)).status).toBe("succeeded");
  expect((await collect(tenant.batches.items(id))).filter((item) => item.failures > 0)).toEqual([]);
}

test("200 documents that the provider forbids block their tenant, and never another", async () => {
  world.providers["one-bad"].behave(forbidBad);
  const [tenant, neighbour] = [await world.tenant("one-bad"), await world.tenant("one-bad")];
  await blocked(tenant, await submit(tenant, tickets(200, "bad")));

  for (const name of ["first", "second"]) {
    const { batch } = await summarize(neighbour, tickets(30, name));
    expect((await statesIn(batch.id)).sort()).toEqual(["running", "succeeded"]);
  }
  const own = await summarize(tenant, tickets(1, "good"));
  expect(own.items).toMatchObject([{ state: "succeeded", failures: 0 }]);
});

test("two tenants whose documents are all forbidden do not keep a third from its first try", async () => {
  world.providers["two-bad"].behave(forbidBad);
  for (const tenant of [await world.tenant("two-bad"), await world.tenant("two-bad")])
    await blocked(tenant, await submit(tenant, tickets(40, "bad")));
  const { items } = await summarize(await world.tenant("two-bad"), tickets(1, "good"));
  expect(items).toMatchObject([{ state: "succeeded", attempt: 1 }]);
});

test("good documents behind forbidden ones in the same batch get through", async () => {
  world.providers.mixed.behave(forbidBad);
  const tenant = await world.tenant("mixed", { limits: { summary: { concurrency: 4 } } });
  const id = await submit(tenant, [...tickets(80, "bad"), ...tickets(5, "good")]);
  await until("the good documents", async () => (await tenant.batches.get(id)).counts.succeeded === 5);
  expect((await tenant.batches.get(id)).counts.failed).toBe(0);
});

test.concurrent.for(OUTAGES)("an outage (%s) blocks, counts no failure, and ends unaided", async (name) => {
  const provider = world.providers[name];
  provider.behave(() => name);
  const tenants = [await world.tenant(name), await world.tenant(name)];
  const ids = [await submit(tenants[0], tickets(30)), await submit(tenants[1], tickets(2))];
  for (const [n, tenant] of tenants.entries()) await blocked(tenant, ids[n]);
  // More probes than a document may fail.
  await provider.received(provider.bill.length + 6);

  provider.behave(undefined);
  for (const [n, tenant] of tenants.entries()) await expectUnharmed(tenant, ids[n]);
});

test("even a single document waits for a provider that cannot be reached", async () => {
  const tenant = await world.tenant("distant");
  const id = await submit(tenant, tickets(1));
  await blocked(tenant, id);

  const { port } = new URL(world.providers.distant.openaiUrl);
  const ignore = () => {};
  const door = createServer((socket) =>
    socket
      .on("error", ignore)
      .pipe(connect(Number(port), LOOPBACK).on("error", ignore))
      .pipe(socket),
  ).listen(closedPort, LOOPBACK);
  onTestFinished(() => void door.close());
  await expectUnharmed(tenant, id);
});

test("answers to calls from before an outage do not put the blame on the documents", async () => {
  const provider = world.providers.onset;
  provider.behave(() =>
    provider.bill.length < 5 ? { is: "ok", latencyMs: 300 * (provider.bill.length + 1) } : "server_error",
  );
  const tenant = await world.tenant("onset");
  const id = await submit(tenant, tickets(12));
  expect((await blocked(tenant, id)).counts).toMatchObject({ succeeded: 5, blocked: 7 });
  provider.behave(undefined);
  await expectUnharmed(tenant, id);
});

test.each([
  ["server_error", "failed"],
  ["bad_request", "rejected"],
])("a document that alone always gets %s ends as %s", async (behaviour, state) => {
  world.providers.lone.behave(({ text }) => (text.startsWith("bad") ? behaviour : "ok"));
  const tenant = await world.tenant("lone");
  await summarize(tenant, tickets(1, "good"));
  expect((await summarize(tenant, tickets(1, "bad"))).items).toMatchObject([{ state }]);
});

test("many invalid documents among good ones are rejected, and their batch ends", async () => {
  const provider = world.providers.scattered;
  provider.behave(({ text }) => (/^T-1?\d?[05] /.test(text) ? "bad_request" : { is: "ok", latencyMs: 20 }));
  const tenant = await world.tenant("scattered", { limits: { summary: { concurrency: 4 } } });
  const { counts } = await finished(tenant, await submit(tenant, tickets(300)));
  expect(counts).toMatchObject({ succeeded: 260, rejected: 40 });
});

test("a provider that fails one call in ten blocks nothing", async () => {
  const provider = world.providers.flaky;
  provider.behave((_, nth) =>
    nth === 1 && provider.bill.length % 10 === 0 ? "server_error" : { is: "ok", latencyMs: 50 },
  );
  const tenant = await world.tenant("flaky", { limits: { summary: { concurrency: 32 } } });
  const { batch } = await summarize(tenant, tickets(300));
  expect(batch.status).toBe("succeeded");
  expect(await statesIn(batch.id)).not.toContain("blocked");
});

test("probes take turns among tenants, and go to documents that were never refused", async () => {
  const provider = world.providers.turns;
  provider.set({ quotaSpent: true });
  const batches = [];
  for (const name of ["a", "b", "c"]) {
    const tenant = await world.tenant("turns", { limits: { summary: { concurrency: 1 } } });
    batches.push([tenant, await submit(tenant, tickets(20, name))]);
  }
  for (const [tenant, id] of batches) await blocked(tenant, id);
  const before = provider.bill.length;
  await provider.received(before + 6);

  const probes = provider.bill.slice(before, before + 6).map(({ text }) => text[0]);
  expect(probes.toSorted().join("")).toBe("aabbcc");
  expect(new Set(provider.bill.map(({ text }) => text)).size).toBe(provider.bill.length);

  const [[erased, id]] = batches;
  await erased.batches.cancel(id);
  await settled(erased, id);
  await world.system.admin.tenants.remove(erased.id);
  const naming = "select from provider_health h where h::text ~ ($1 || '\\M')";
  expect(await world.system.sql(naming, [erased.id])).toEqual([]);
});
