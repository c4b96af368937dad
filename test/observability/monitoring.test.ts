import { createClient } from "@penstock/client";
import { Outcomes, Overview, Preview } from "@penstock/contracts";
import { takeSample } from "@penstock/engine";
import { openDatabase } from "@penstock/postgres";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { makeImage } from "@penstock/testkit/images";
import { sum } from "@penstock/testkit/sum";
import { collect, type System, startSystem, type TestTenant } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, beforeAll, expect, test } from "vitest";

let system: System;
let host: ImageHost;

beforeAll(async () => {
  host = await startImageHost();
  host.serve("/a.jpg", await makeImage({ seed: 1 }));
  host.serve("/b.jpg", await makeImage({ seed: 2 }));
  host.serve("/down.jpg", { status: 500 });
  const env = {
    PENSTOCK_MAX_FAILURES: "1",
    PENSTOCK_PUBLIC_URL: "https://cdn.test/shop/",
    PENSTOCK_TRACE_URL: "http://traces.test/trace/{traceId}",
  };
  system = await startSystem({ env });
});

afterAll(async () => {
  await system?.stop();
  await host?.stop();
});

const asAdmin = ({ id }: TestTenant) =>
  createClient({ url: system.info.url, key: system.info.adminKey, tenant: id });
const folded = () =>
  until("the tallies", async () => (await system.sql("select from tally_changes")).length === 0);

/** Each ref is also its path on the host. */
async function run(shop: TestTenant, ...refs: string[]) {
  const items = refs.map((ref) => ({ ref, url: ref === "bad" ? "no url" : `${host.url}/${ref}.jpg` }));
  return shop.wait((await shop.submit({ kind: "thumbnail", items })).id);
}

async function blockedDocuments(count: number) {
  const desk = await system.tenant({ budget: { tokens: 0 } });
  const items = Array.from({ length: count }, (_, n) => ({ ref: `T-${n}`, text: `Parcel ${n} is late.` }));
  return { desk, batch: await desk.wait((await desk.submit({ kind: "summary", items })).id) };
}

test("a batch's outcomes agree with its items, before and after the reconciler adds them up", async () => {
  const shop = await system.tenant();
  const batch = await run(shop, "a", "b", "gone", "lost", "down", "bad");
  const outputs = (await collect(shop.batches.items(batch.id))).flatMap((item) => item.outputs ?? []);

  const outcomes = Outcomes.parse(await shop.outcomes(batch.id));
  expect(outcomes.reasons).toEqual([
    { state: "rejected", code: "source_not_found", items: 2 },
    { state: "succeeded", code: null, items: 2 },
    { state: "failed", code: "source_unavailable", items: 1 },
    { state: "rejected", code: "invalid_url", items: 1 },
  ]);
  expect(outcomes.outputs).toHaveLength(10);
  for (const { outputs: count, bytes, ...id } of outcomes.outputs) {
    const same = outputs.filter((output) =>
      Object.entries(id).every(([name, value]) => output[name] === value),
    );
    expect({ count, bytes }).toEqual({ count: 2, bytes: sum(same.map((output) => output.bytes)) });
  }
  await folded();
  expect(await shop.outcomes(batch.id)).toEqual(outcomes);
});

test("a tenant's outcomes add up its batches, and follow a retry", async () => {
  const shop = await system.tenant();
  await run(shop, "a");
  const batch = await run(shop, "a", "late");
  await folded();
  host.serve("/late.jpg", await makeImage({ seed: 3 }));
  await shop.batches.retry(batch.id, { states: ["rejected"] });
  await shop.wait(batch.id);

  const { reasons, outputs } = await shop.outcomes();
  expect(reasons).toEqual([{ state: "succeeded", code: null, items: 3 }]);
  expect(sum(outputs.map((output) => output.outputs))).toBe(30);
});

test("an import that is turned away leaves no outcomes behind", async () => {
  const shop = await system.tenant({ limits: { maxOutstanding: 1500 } });
  const rows = Array.from({ length: 4000 }, (_, n) => `S${n},${n % 2 ? "no url" : `${host.url}/a.jpg`}`);
  await expect(shop.import(`sku,image\n${rows.join("\n")}`, { kind: "thumbnail" })).rejects.toMatchObject({
    status: 429,
  });
  await until(
    "the discard",
    async () => (await system.sql("select from batches where tenant_id = $1", [shop.id])).length === 0,
  );
  expect(await shop.outcomes()).toEqual({ reasons: [], outputs: [] });
});

test("a deleted tenant leaves the overview, and no tallies", async () => {
  const shop = await system.tenant();
  await run(shop, "a", "gone");
  await folded();
  await system.admin.tenants.remove(shop.id);
  expect((await system.admin.overview()).batches.map((batch) => batch.tenant)).not.toContain(shop.id);
  await until(
    "the erasure",
    async () => (await system.sql("select from tallies where tenant_id = $1", [shop.id])).length === 0,
  );
});

test("items with focal points of their own share a row, however many there are", async () => {
  const shop = await system.tenant();
  await shop.presets.put("square", { variants: { tile: { widths: [20], formats: ["webp"], fit: "cover" } } });
  const items = [0.1, 0.5, 0.9].map((x) => ({
    ref: `${x}`,
    url: `${host.url}/a.jpg`,
    focalPoint: { x, y: 0 },
  }));
  const batch = await shop.wait((await shop.submit({ kind: "thumbnail", preset: "square", items })).id);
  expect((await shop.outcomes(batch.id)).outputs).toMatchObject([
    { variant: "tile", generation: null, outputs: 3 },
  ]);
});

test("a batch's items can be listed by reason, a page at a time", async () => {
  const shop = await system.tenant();
  const batch = await run(shop, "gone", "bad", "a", "lost");
  const list = shop.batches.items(batch.id, { reason: "source_not_found" });
  const first = await list.page({ limit: 1 });
  const second = await list.page({ limit: 1, cursor: first.next ?? "" });
  expect([...first.data, ...second.data].map((item) => item.ref)).toEqual(["gone", "lost"]);
  expect(second.next).toBeNull();
});

test("the overview names the oldest unfinished item, until there is none", async () => {
  const { desk, batch } = await blockedDocuments(3);
  await desk.wait(
    (await desk.submit({ kind: "summary", items: [{ ref: "newer", text: "Still late." }] })).id,
  );

  const overview = Overview.parse(await desk.overview());
  expect(overview.oldest).toMatchObject({
    ref: "T-0",
    since: batch.oldestUnfinishedAt,
    reason: { code: "budget_exceeded" },
  });
  expect(overview.backlog).toEqual({ pending: 0, running: 0, retryable: 0, blocked: 4 });
  expect(overview.statuses).toMatchObject({ blocked: 2, succeeded: 0 });
  expect((await system.admin.overview()).tenants).toContainEqual(
    expect.objectContaining({ tenant: desk.id, blocked: 4 }),
  );
  await until("a sample", async () =>
    (await desk.overview()).samples.some(({ depth }) => depth?.summary === 4),
  );

  await system.admin.tenants.update(desk.id, { budget: { tokens: null } });
  await until("the end", async () => (await desk.overview()).statuses.succeeded === 2);
  expect((await desk.overview()).oldest).toBeNull();
});

test("throughput counts each item once in every range, however many reconcilers sample", async () => {
  const shop = await system.tenant();
  const db = openDatabase(system.info.databaseUrl);
  await run(shop, "a", "b", "gone", "bad");
  await Promise.all(
    Array.from({ length: 5 }, () => takeSample({ db, kinds: { thumbnail: {}, summary: {} } })),
  ).finally(db.close);
  await folded();
  for (const range of ["15m", "24h", "7d"] as const) {
    const { samples } = await shop.overview(range);
    expect(sum(samples.map((sample) => sample.succeeded))).toBe(2);
    expect(sum(samples.map((sample) => sample.unsuccessful))).toBe(1);
    expect(samples[0]?.depth).toBeNull();
  }
});

test("history is forgotten past its range, and an idle tenant has none", async () => {
  const [idle, shop] = [await system.tenant(), await system.tenant()];
  await run(shop, "a");
  await folded();
  const stepsOf = async ({ id }: TestTenant) =>
    (await system.sql("select distinct step_seconds as step from samples where tenant_id = $1", [id])).map(
      (row) => row.step,
    );
  await system.sql("update samples set at = at - interval '2 days' where tenant_id = $1", [shop.id]);
  await until("the pruning", async () => (await stepsOf(shop)).length === 1);
  expect(await stepsOf(shop)).toEqual([7200]);
  expect(await stepsOf(idle)).toEqual([]);
});

test("search finds refs by their start in either case, the exact one first, and ids", async () => {
  const [shop, rival] = [await system.tenant(), await system.tenant()];
  const batch = await run(shop, "MUG-10", "MUG-1", "MUG-1", "MUG%", "TEAPOT");
  await run(rival, "MUG-1");
  const found = async (text: string) => (await shop.search(text)).map((match) => match.value);
  expect(await found(" mug-1 ")).toEqual(["MUG-1", "MUG-10"]);
  expect(await found("MUG%")).toEqual(["MUG%"]);
  expect(await found("POT")).toEqual([]);
  const exact = (await system.admin.search("MUG-1")).slice(0, 2);
  expect(exact.map((match) => `${match.value} ${match.tenant}`).sort()).toEqual(
    [`MUG-1 ${shop.id}`, `MUG-1 ${rival.id}`].sort(),
  );

  const [item] = await collect(shop.batches.items(batch.id));
  expect(await system.admin.search(batch.id)).toEqual([{ tenant: shop.id, is: "batch", value: batch.id }]);
  expect(await shop.search(item.id)).toEqual([{ tenant: shop.id, is: "item", value: item.id }]);
  expect(await rival.search(item.id)).toEqual([]);
});

test("a tenant's key sees no other tenant's figures, no workers and no trace link", async () => {
  const { desk, batch } = await blockedDocuments(1);
  const other = await system.tenant();
  const overview = await other.overview();
  expect(overview).toMatchObject({
    oldest: null,
    tenants: [],
    batches: [],
    workers: null,
    backlog: { blocked: 0 },
  });
  expect(sum(Object.values(overview.statuses))).toBe(0);
  expect(await other.outcomes()).toEqual({ reasons: [], outputs: [] });
  await expect(other.outcomes(batch.id)).rejects.toMatchObject({ status: 404 });

  const [{ id, traceId, attempts }] = await collect(desk.items.find("T-0"));
  expect(attempts.map((attempt) => attempt.worker)).toEqual([""]);
  expect(await desk.traceUrl(id)).toBeNull();
  expect(await asAdmin(desk).traceUrl(id)).toBe(`http://traces.test/trace/${traceId}`);
  const workers = (await system.admin.overview()).workers?.map((worker) => worker.id);
  expect(workers).toContain((await asAdmin(desk).items.get(id)).attempts[0].worker);
});

test("a preview counts the whole file, shows its first rows and records nothing", async () => {
  const shop = await system.tenant();
  const rows = Array.from({ length: 30 }, (_, n) => `S${n},${host.url}/a.jpg`);
  const file = `sku,image\n${rows.join("\n")}\nBAD,ftp://example.com/a.jpg\n`;
  const preview = Preview.parse(await shop.preview(file, { filename: "shop.csv" }));
  expect(preview).toMatchObject({ kind: "thumbnail", counts: { accepted: 30, rejected: 1 } });
  expect(preview.items).toHaveLength(20);
  expect(preview.rejected).toMatchObject([{ row: 32, ref: "BAD", reason: { code: "invalid_url" } }]);
  expect(await system.sql("select from batches where tenant_id = $1", [shop.id])).toEqual([]);
});

test("a preview tells tickets and documents from a catalogue, and says why it refuses a file", async () => {
  const desk = await system.tenant();
  const tickets = await desk.preview(`id,body\nT-1,${"Late again. ".repeat(100)}`, {});
  expect(tickets).toMatchObject({ kind: "summary", items: [{ ref: "T-1" }] });
  expect(tickets.items[0].text).toHaveLength(200);
  expect(await desk.preview("The parcel is late.", { filename: "note.txt" })).toMatchObject({
    kind: "summary",
    layout: "document",
  });
  await expect(desk.preview("id,body\nT-1,Late", { kind: "thumbnail" })).rejects.toMatchObject({
    code: "no_usable_column",
  });
  await expect(desk.preview(new Uint8Array(26 * 1024 * 1024), {})).rejects.toMatchObject({
    code: "file_too_large",
  });
});

test("the console may show pictures from the public URL's host, and from no other", async () => {
  const { headers } = await fetch(system.info.url);
  expect(headers.get("content-security-policy")).toContain("img-src 'self' data: https://cdn.test;");
});
