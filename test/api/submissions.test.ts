import { request } from "node:http";
import { text } from "node:stream/consumers";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { collect, type System, startSystem, UNLIMITED } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { afterAll, beforeAll, expect, test } from "vitest";

let system: System;
let host: ImageHost;
beforeAll(async () => {
  host = await startImageHost();
  host.fallback({ hang: { status: 404 } });
  system = await startSystem({
    env: {
      PENSTOCK_MAX_FILE_BYTES: "1000000",
      PENSTOCK_MAX_FILE_ITEMS: "3000",
      PENSTOCK_MAX_IMAGE_BYTES: "1000",
    },
  });
});
afterAll(async () => {
  await host.stop();
  await system.stop();
});

const stuck = (count) => ({
  kind: "thumbnail",
  items: Array.from({ length: count }, (_, n) => ({ ref: `r${n}`, url: `${host.url}/${n}` })),
});
const catalogue = (count) =>
  `id,url\n${stuck(count)
    .items.map(({ ref, url }) => `${ref},${url}\n`)
    .join("")}`;
const post = (tenant, path, body, headers) =>
  fetch(system.info.url + path, {
    method: "POST",
    body,
    duplex: "half",
    headers: { authorization: `Bearer ${tenant.key}`, ...headers },
  });
const nothingIsLeftOf = (tenant) =>
  until("the hidden batch to go", async () => {
    const rows = await system.sql(
      "select id from batches where tenant_id = $1 union all select id from items where tenant_id = $1",
      [tenant.id],
    );
    return rows.length === 0;
  });

test("a bad item is rejected by itself, and the others are accepted", async () => {
  const tenant = await system.tenant();
  const items = [
    { ref: "ok", text: "Nul\u0000 and \ud800 are no trouble." },
    { ref: "empty", text: " " },
    { ref: "none" },
    7,
    { text: "No ref." },
  ];
  const batch = await tenant.wait((await tenant.submit({ kind: "summary", items })).id);
  expect(batch).toMatchObject({
    status: "partial",
    counts: { requested: 5, accepted: 2, succeeded: 2, rejected: 3 },
  });
  expect(
    (await collect(tenant.batches.items(batch.id, { state: "rejected" }))).map((item) => item.row),
  ).toEqual([2, 3, 4]);

  await tenant.batches.retry(batch.id, { states: ["rejected"] });
  expect((await tenant.batches.get(batch.id)).counts).toEqual(batch.counts);
});

test("a batch whose every item is bad has failed at once", async () => {
  const tenant = await system.tenant();
  expect(await tenant.submit({ kind: "thumbnail", items: [{ ref: "a", url: "ftp://a/b" }] })).toMatchObject({
    status: "failed",
    oldestUnfinishedAt: null,
  });
});

test("requests that race under one idempotency key make one batch, and a different request is refused", async () => {
  const tenant = await system.tenant({ limits: { maxOutstanding: 1500 } });
  const batches = await Promise.all(
    Array.from({ length: 6 }, () => tenant.submit(stuck(1500), { idempotencyKey: "k" })),
  );
  expect(new Set(batches.map((batch) => batch.id)).size).toBe(1);
  expect(await collect(tenant.batches.list())).toHaveLength(1);
  await expect(tenant.submit(stuck(1), { idempotencyKey: "k" })).rejects.toMatchObject({
    status: 422,
    code: "idempotency_key_reused",
  });

  const neighbour = await system.tenant();
  const query = { kind: "thumbnail" };
  const theirs = await neighbour.import(catalogue(2), query, { idempotencyKey: "k" });
  expect((await neighbour.import(catalogue(2), query, { idempotencyKey: "k" })).id).toBe(theirs.id);
  await expect(neighbour.import(catalogue(3), query, { idempotencyKey: "k" })).rejects.toMatchObject({
    status: 422,
  });
  await Promise.all([tenant.batches.cancel(batches[0].id), neighbour.batches.cancel(theirs.id)]);
});

test("an import that resumes picks up its batch only while that is unfinished", async () => {
  const tenant = await system.tenant();
  const again = () => tenant.import(catalogue(2), { kind: "thumbnail", resume: true });
  const { id } = await again();
  expect((await again()).id).toBe(id);
  await tenant.wait((await tenant.batches.cancel(id)).id);
  const next = await again();
  expect(next.id).not.toBe(id);
  await tenant.batches.cancel(next.id);
});

test("a tenant cannot pass its cap on outstanding items, even by racing, and has room again once they end", async () => {
  const tenant = await system.tenant({ limits: { maxOutstanding: 10 } });
  const answers = await Promise.all(
    Array.from({ length: 6 }, () => post(tenant, "/v1/batches", JSON.stringify(stuck(4)))),
  );
  expect(answers.map((answer) => answer.status).sort()).toEqual([202, 202, 429, 429, 429, 429]);
  const refusal = answers.find((answer) => answer.status === 429);
  expect(Number(refusal.headers.get("retry-after"))).toBeGreaterThan(0);
  expect(await refusal.json()).toMatchObject({
    code: "too_many_outstanding",
    detail: expect.stringContaining("maxOutstanding"),
  });

  for (const { id } of await collect(tenant.batches.list()))
    await tenant.wait((await tenant.batches.cancel(id)).id);
  await tenant.batches.cancel((await tenant.submit(stuck(10))).id);
});

test("a file that turns out to have too many items leaves nothing behind", async () => {
  const tenant = await system.tenant();
  await expect(tenant.import(catalogue(3001), { kind: "thumbnail" })).rejects.toMatchObject({
    status: 413,
    code: "too_many_items",
  });
  await nothingIsLeftOf(tenant);
});

test("an upload that breaks off leaves no batch", async () => {
  const tenant = await system.tenant();
  const headers = { authorization: `Bearer ${tenant.key}`, "content-length": 900_000 };
  const sending = request(`${system.info.url}/v1/imports?kind=thumbnail`, { method: "POST", headers }).on(
    "error",
    () => {},
  );
  await new Promise((resolve) => sending.write(catalogue(2500), resolve));
  sending.destroy();

  const { id } = await tenant.import(catalogue(1), { kind: "thumbnail" });
  expect(await system.sql("select id from batches where tenant_id = $1", [tenant.id])).toEqual([{ id }]);
  expect(system.logs()).not.toContain("request crashed");
  await tenant.batches.cancel(id);
});

test.each([
  ["a file with no items", "/v1/imports?kind=thumbnail", () => "id,url\n", 422, "no_items"],
  ["a request with no items", "/v1/batches", () => '{"kind":"summary","items":[]}', 422, "no_items"],
  [
    "a file over the limit",
    "/v1/imports?kind=thumbnail",
    () => Buffer.alloc(1_000_001, "a"),
    413,
    "file_too_large",
  ],
  [
    "a stream over the limit",
    "/v1/imports?kind=thumbnail",
    () => new Blob([Buffer.alloc(3_000_000, "a")]).stream(),
    413,
    "file_too_large",
  ],
  ["an image over the limit", "/v1/uploads", () => Buffer.alloc(1001), 413, "image_too_large"],
  ["too many items in a request", "/v1/batches", () => JSON.stringify(stuck(10_001)), 413, "too_many_items"],
  ["broken JSON", "/v1/batches", () => '{"kind":', 400, "invalid_body"],
  ["an unknown kind", "/v1/batches", () => '{"kind":"video","items":[]}', 400, "invalid_request"],
  [
    "an unknown preset",
    "/v1/batches",
    () => JSON.stringify({ ...stuck(1), preset: "nope" }),
    422,
    "unknown_preset",
  ],
  [
    "a profile that the tenant was not given",
    "/v1/imports?kind=summary&profile=dear",
    () => "id,text\n1,a",
    403,
    "profile_not_allowed",
  ],
  [
    "a NUL in a parameter",
    "/v1/imports?kind=summary&instructions=%00",
    () => "id,text\n1,a",
    400,
    "invalid_request",
  ],
])("%s is refused with a problem that names the cause", async (_, path, body, status, code) => {
  const tenant = await system.tenant();
  const answer = await post(tenant, path, body());
  expect(answer.headers.get("content-type")).toContain("application/problem+json");
  expect(await answer.json()).toMatchObject({ status, code });
  await nothingIsLeftOf(tenant);
});

test("settings merge deeply over the defaults, and a mistake changes nothing", async () => {
  const { id } = await system.tenant({ limits: { summary: { perSecond: 0.5 } }, profiles: ["a", "b"] });
  const updated = await system.admin.tenants.update(id, {
    limits: { summary: { concurrency: 2 } },
    profiles: ["c"],
  });
  expect(updated).toMatchObject({
    limits: {
      thumbnail: { perSecond: 200, concurrency: 64 },
      summary: { perSecond: 0.5, concurrency: 2 },
      maxOutstanding: 1e6,
    },
    profiles: ["c"],
  });
  await expect(system.admin.tenants.update(id, { limits: { summary: { persecond: 1 } } })).rejects.toThrow(
    /persecond/,
  );
  expect(await system.admin.tenants.get(id)).toEqual({ ...updated, warnings: undefined });
  await expect(system.admin.tenants.create({ id })).rejects.toMatchObject({ status: 409 });
});

test("a ref's items are listed newest batch first, a page at a time", async () => {
  const tenant = await system.tenant();
  const submit = (...texts) =>
    tenant.submit({
      kind: "summary",
      items: [...texts.map((text) => ({ ref: "T-1", text })), { ref: "T-2", text: "x" }],
    });
  const [older, newer] = [await submit("a"), await submit("b", "c")];
  const first = await tenant.items.find("T-1").page({ limit: 1 });
  const rest = await tenant.items.find("T-1").page({ cursor: first.next });
  const places = (items) => items.map((item) => [item.batchId, item.row]);
  expect(places([...first.data, ...rest.data])).toEqual([
    [newer.id, 1],
    [newer.id, 2],
    [older.id, 1],
  ]);
  expect(places(await collect(tenant.items.find("T-1", { latest: true })))).toEqual([
    [newer.id, 1],
    [newer.id, 2],
  ]);
});

test("a ref with more items than a page of results is ready on every row or on none", async () => {
  const desk = await system.tenant(UNLIMITED);
  const items = Array.from({ length: 1100 }, (_, n) => ({ ref: n % 2 ? "whole" : "flawed", text: "Late." }));
  const { id } = await desk.submit({ kind: "summary", items: [...items, { ref: "flawed", text: "" }] });
  await desk.wait(id);
  const rows = (await text(await desk.batches.results(id, "csv"))).trim().split("\r\n").slice(1);
  const verdicts = rows.map((row) => `${row.split(",")[0]} ${/,(true|false),/.exec(row)?.[1]}`);
  expect(rows).toHaveLength(1101);
  expect(new Set(verdicts)).toEqual(new Set(["flawed false", "whole true"]));
});
