import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { makeImage, readImage } from "@penstock/testkit/images";
import { collect, type System, startSystem, UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";

let system: System;
let host: ImageHost;
beforeAll(async () => {
  system = await startSystem({
    workers: 2,
    env: { PENSTOCK_BACKOFF_MS: "20", PENSTOCK_ALLOW_SOURCES: "127.0.0.1/32" },
  });
});
afterAll(() => system.stop());
beforeEach(async () => {
  host = await startImageHost();
});
afterEach(() => host.stop());

async function run(tenant, items, preset) {
  const { id } = await tenant.submit({ kind: "thumbnail", preset, items });
  return { batch: await tenant.wait(id), items: await collect(tenant.batches.items(id)) };
}

/** Each of the tenant's files, with the inode and time that would change if it were written again. */
async function filesOf(tenant) {
  const folder = join(fileURLToPath(system.info.storageUrl), tenant.id);
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Promise.all(
    paths.sort().map((path) => stat(path).then(({ ino, mtimeMs }) => `${path} ${ino} ${mtimeMs}`)),
  );
}

test("an image gets every output of the default preset, served as immutable, with a srcset", async () => {
  const tenant = await system.tenant();
  const url = host.serve("/a.jpg", await makeImage({ width: 1600, height: 1200 }));
  const { batch, items } = await run(tenant, [{ ref: "SKU-1", url }]);
  const [item] = items;

  expect(batch).toMatchObject({
    status: "succeeded",
    oldestUnfinishedAt: null,
    counts: { requested: 1, succeeded: 1 },
  });
  expect(item).toMatchObject({ ref: "SKU-1", position: 1, row: 1, attempt: 1, reason: null, source: url });
  const sizes = { search: [160, 320], card: [400, 800], detail: [1200] };
  expect(item.outputs.map((each) => [each.variant, each.width, each.format])).toEqual(
    Object.entries(sizes).flatMap(([name, widths]) =>
      widths.flatMap((width) => [
        [name, width, "webp"],
        [name, width, "jpeg"],
      ]),
    ),
  );
  for (const output of item.outputs) {
    const response = await fetch(output.url);
    const bytes = Buffer.from(await response.arrayBuffer());
    expect(output.key).toMatch(
      new RegExp(`^${tenant.id}/[0-9a-f]{32}/${output.variant}-${output.width}\\.${output.generation}\\.`),
    );
    expect(response.headers.get("cache-control")).toContain("immutable");
    expect(response.headers.get("content-type")).toBe(`image/${output.format}`);
    expect(bytes.length).toBe(output.bytes);
    expect(await readImage(bytes)).toMatchObject({
      format: output.format,
      width: output.width,
      height: output.width * 0.75,
    });
  }
  const [small, large] = item.outputs.filter((each) => each.variant === "card" && each.format === "webp");
  expect(item.srcset.card.webp).toBe(`${small.url} 400w, ${large.url} 800w`);

  const { attempts, transitions, traceId } = await tenant.items.get(item.id);
  expect(traceId).toMatch(/^[0-9a-f]{32}$/);
  expect(transitions.map((each) => each.state)).toEqual(["pending", "running", "succeeded"]);
  expect(attempts[0].stages.map((each) => each.name)).toEqual(["fetch", "decode", "encode", "store"]);
});

test("a small source is not enlarged, and its srcset lists each real width once", async () => {
  const tenant = await system.tenant();
  const { items } = await run(tenant, [
    { ref: "a", url: host.serve("/a", await makeImage({ width: 200, height: 100 })) },
  ]);
  expect(items[0].outputs).toHaveLength(10);
  expect(items[0].srcset.search.jpeg).toMatch(/^\S+ 160w, \S+ 200w$/);
  expect(items[0].srcset.card.jpeg).toMatch(/^\S+card-400\S+ 200w$/);
});

test("a thousand rows from a troubled host each end in the right state, and only dead letters are retried", async () => {
  const tenant = await system.tenant(UNLIMITED);
  await tenant.presets.put("small", { variants: { icon: { widths: [16], formats: ["jpeg"] } } });
  let mended = false;
  const troubles = {
    1: { answer: () => ({ status: 404 }), ends: ["rejected", "source_not_found"] },
    2: { answer: () => ({ page: "Sold out" }), ends: ["rejected", "not_an_image"] },
    3: { answer: () => ({ status: 403 }), ends: ["rejected", "source_forbidden"] },
    4: { answer: (image) => (mended ? image : { status: 500 }), ends: ["failed", "source_unavailable"] },
    5: { answer: (image) => (mended ? image : { reset: true }), ends: ["failed", "source_unavailable"] },
    6: { answer: (image, nth) => (nth < 3 ? { reset: true } : image) },
    7: { answer: (image, nth) => (nth < 2 ? { short: image } : image) },
    8: { answer: (image) => ({ delayMs: 300, answer: image }) },
  };
  const throttled = {
    answer: (image, nth) => (nth < 2 ? { status: 429, headers: { "retry-after": "1" } } : image),
  };
  const rows = await Promise.all(
    Array.from({ length: 1000 }, async (_, n) => {
      const trouble = n % 250 === 9 ? throttled : troubles[n % 40];
      const image = await makeImage({ seed: n });
      const url = host.serve(`/${n}.jpg`, (_request, nth) => trouble?.answer(image, nth) ?? image);
      return { ref: `SKU-${n}`, url, ends: trouble?.ends ?? ["succeeded", undefined] };
    }),
  );
  const catalogue = `sku,image\n${rows.map(({ ref, url }) => `${ref},${url}\n`).join("")}`;
  const importIt = async () =>
    tenant.wait((await tenant.import(catalogue, { kind: "thumbnail", preset: "small" })).id);

  const batch = await importIt();
  const items = await collect(tenant.batches.items(batch.id));
  expect(items.map((item) => [item.ref, item.state, item.reason?.code])).toEqual(
    rows.map((row) => [row.ref, ...row.ends]),
  );
  expect(batch).toMatchObject({ status: "partial", counts: { succeeded: 875, rejected: 75, failed: 50 } });
  expect(items[1].attempt).toBe(1);
  expect(items[4]).toMatchObject({ attempt: 5, failures: 5 });
  expect(items[9]).toMatchObject({ attempt: 2, failures: 0 });

  mended = true;
  host.requests.length = 0;
  await tenant.batches.retry(batch.id);
  expect((await tenant.wait(batch.id)).counts).toMatchObject({ succeeded: 925, rejected: 75, failed: 0 });
  const dead = rows.filter((row) => row.ends[0] === "failed").map((row) => new URL(row.url).pathname);
  expect(host.requests.map((request) => request.path).sort()).toEqual(dead.sort());
  expect(await tenant.items.get(items[4].id)).toMatchObject({ state: "succeeded", attempt: 6 });

  const files = await filesOf(tenant);
  expect(files).toHaveLength(925);
  expect((await importIt()).counts.succeeded).toBe(925);
  expect(await filesOf(tenant)).toEqual(files);
}, 180_000);

test("a host that answers 429 is left alone until it says, while the tenant's other hosts go on", async () => {
  const tenant = await system.tenant({ limits: { thumbnail: { concurrency: 1 } } });
  const other = await startImageHost();
  const image = await makeImage();
  host.fallback({ status: 429, headers: { "retry-after": "3600" } });
  other.fallback(image);
  const items = Array.from({ length: 300 }, (_, n) => ({
    ref: `r${n}`,
    url: `${n % 30 === 29 ? other.url : host.url}/${n}`,
  }));
  const { id } = await tenant.submit({ kind: "thumbnail", items });

  await until("the other host's items", async () => (await tenant.batches.get(id)).counts.succeeded === 10);
  expect(host.requests).toHaveLength(1);
  expect((await tenant.batches.get(id)).counts).toMatchObject({ retryable: 1, pending: 289 });
  const [first, second] = (await tenant.batches.items(id).page({ limit: 2 })).data;
  expect(first).toMatchObject({ failures: 0, reason: { code: "rate_limited" } });
  expect(Date.parse(first.nextAttemptAt) - Date.now()).toBeGreaterThan(3_500_000);
  expect((await tenant.items.get(second.id)).transitions).toHaveLength(1);
  await tenant.batches.cancel(id);
  await other.stop();
});

test("an unchanged source is asked for conditionally, and a changed one gets new keys", async () => {
  const tenant = await system.tenant();
  let image = await makeImage({ seed: 1 });
  const items = [{ ref: "a", url: host.serve("/a", () => image) }];
  const keys = async () => (await run(tenant, items)).items[0].outputs.map((output) => output.key);

  const first = await keys();
  expect(await keys()).toEqual(first);
  expect(host.requests.map((request) => "if-none-match" in request.headers)).toEqual([false, true]);
  image = await makeImage({ seed: 2 });
  expect((await keys()).filter((key) => first.includes(key))).toEqual([]);
});

test("the same bytes give one set of objects, whether fetched or uploaded, but never across tenants", async () => {
  const [tenant, neighbour] = [
    await system.tenant({ limits: { thumbnail: { concurrency: 1 } } }),
    await system.tenant(),
  ];
  const image = await makeImage({ seed: "shared" });
  host.fallback(image);
  const { id: upload } = await tenant.upload(image);
  const sources = [{ url: `${host.url}/a` }, { url: `${host.url}/a` }, { url: `${host.url}/b` }, { upload }];
  const { items } = await run(
    tenant,
    sources.map((source, n) => ({ ref: `r${n}`, ...source })),
  );

  expect(new Set(items.flatMap((item) => item.outputs.map((output) => output.key))).size).toBe(10);
  expect(host.requests.map((request) => request.path)).toEqual(["/a", "/b"]);
  const theirs = await run(neighbour, [
    { ref: "a", url: `${host.url}/a` },
    { ref: "b", upload },
  ]);
  expect(theirs.items[0].outputs[0].key.split("/")[1]).not.toBe(items[0].outputs[0].key.split("/")[1]);
  expect(theirs.items[1]).toMatchObject({ state: "rejected", reason: { code: "upload_not_found" } });
});

test("an uploaded original is never served", async () => {
  const tenant = await system.tenant();
  await tenant.upload(await makeImage());
  const [{ key }] = await system.sql("select key from objects where key like $1", [`${tenant.id}/uploads/%`]);
  expect((await fetch(`${system.info.url}/objects/${key}`)).status).toBe(404);
});

test("changing one variant renders that variant anew and no other, and old items keep their URLs", async () => {
  const tenant = await system.tenant();
  const preset = (quality) => ({ variants: { list: { widths: [20] }, hero: { widths: [40], quality } } });
  await tenant.presets.put("shop", preset(80));
  const url = (seed) => makeImage({ seed }).then((image) => host.serve(`/${seed}`, image));
  await run(
    tenant,
    [
      { ref: "a", url: await url("old") },
      { ref: "a", url: await url("gone") },
    ],
    "shop",
  );
  const before = await run(tenant, [{ ref: "a", url: await url("new") }], "shop");
  const files = await filesOf(tenant);

  await tenant.presets.put("shop", preset(50));
  const { id } = await tenant.wait((await tenant.presets.regenerate("shop")).id);
  const items = await collect(tenant.batches.items(id));
  expect(items.map((item) => [item.ref, item.position, item.source])).toEqual([["a", 1, `${host.url}/new`]]);
  expect(items[0].outputs.map((output, n) => output.key === before.items[0].outputs[n].key)).toEqual([
    true,
    true,
    false,
    false,
  ]);
  const now = await filesOf(tenant);
  expect(now).toHaveLength(files.length + 2);
  expect(now).toEqual(expect.arrayContaining(files));
  expect(await collect(tenant.batches.items(before.batch.id))).toEqual(before.items);
});

test("a focal point and a watermark reach the renderer", async () => {
  const tenant = await system.tenant();
  const { id: mark } = await tenant.upload(await makeImage({ seed: "mark", format: "png" }));
  const square = { widths: [40], formats: ["png"], fit: "cover", aspect: "1:1" };
  await tenant.presets.put("shop", {
    variants: { plain: square, marked: { ...square, watermark: { upload: mark, scale: 0.5 } } },
  });
  const url = host.serve("/wide", await makeImage({ width: 400, height: 100, format: "png" }));
  const { items } = await run(
    tenant,
    [0, 1].map((x) => ({ ref: `x${x}`, url, focalPoint: { x, y: 0.5 } })),
    "shop",
  );

  const pictures = await Promise.all(
    items.flatMap((item) => item.outputs).map((output) => tenant.download(output.key)),
  );
  expect(new Set(pictures.map((bytes) => Buffer.from(bytes).toString("hex"))).size).toBe(4);
});

test("an address that the operator has not allowed is refused, also behind a redirect", async () => {
  const tenant = await system.tenant();
  const elsewhere = `${host.url.replace("127.0.0.1", "127.0.0.2")}/a`;
  const { items } = await run(tenant, [
    { ref: "a", url: elsewhere },
    { ref: "b", url: host.serve("/hop", { redirect: elsewhere }) },
  ]);
  expect(items.map((item) => item.reason.code)).toEqual(["source_blocked", "source_blocked"]);
});

test("cancelling ends waiting and running items, frees the tenant's rate, and can be undone by a retry", async () => {
  const tenant = await system.tenant({ limits: { thumbnail: { perSecond: 4 } } });
  await tenant.presets.put("default", { variants: { icon: { widths: [16], formats: ["jpeg"] } } });
  const image = await makeImage();
  host.fallback({ hang: image });
  const items = Array.from({ length: 2500 }, (_, n) => ({ ref: `r${n}`, url: `${host.url}/${n}` }));
  const { id } = await tenant.submit({ kind: "thumbnail", items });
  const next = await tenant.submit({
    kind: "thumbnail",
    items: [{ ref: "next", url: host.serve("/next", image) }],
  });
  await until("a running item", () => host.requests.length > 0);

  await tenant.batches.cancel(id);
  expect(await tenant.wait(id)).toMatchObject({ status: "cancelled", counts: { cancelled: 2500 } });
  // At four a second, stale jobs ahead of it would take minutes.
  expect((await tenant.wait(next.id)).status).toBe("succeeded");

  host.release();
  await system.admin.tenants.update(tenant.id, UNLIMITED);
  await tenant.batches.retry(id, { states: ["cancelled"] });
  expect((await tenant.wait(id)).counts).toMatchObject({ succeeded: 2500, cancelled: 0 });
}, 120_000);

test("the results CSV has a row per item and says which refs are ready, and its rows import again", async () => {
  const tenant = await system.tenant();
  await tenant.presets.put("one", { variants: { icon: { widths: [16], formats: ["webp"] } } });
  const good = host.serve("/good", await makeImage());
  const missing = `${host.url}/missing`;
  const { batch, items } = await run(
    tenant,
    [
      { ref: "=1+1", url: good },
      { ref: "é", url: good },
      { ref: "é", url: missing },
    ],
    "one",
  );
  const csv = Buffer.from(await new Response(await tenant.batches.results(batch.id, "csv")).arrayBuffer());

  const lines = csv
    .toString()
    .trim()
    .split(/\r?\n/)
    .map((line) => line.replaceAll('"', ""));
  expect(lines[0]).toBe("ref,position,url,state,reason,message,ready,icon_16_webp");
  expect(lines[1]).toBe(`'=1+1,1,${good},succeeded,,,true,${items[0].outputs[0].url}`);
  expect(lines[2]).toContain(",succeeded,,,false,");
  expect(lines[3]).toMatch(/^é,2,\S+,rejected,source_not_found,.+,false,$/);

  const again = await tenant.import(csv, { kind: "thumbnail", filename: "results.csv" });
  const identity = (item) => [item.ref, item.position, item.source];
  expect((await collect(tenant.batches.items(again.id))).map(identity)).toEqual(items.map(identity));
});
