import { DRAFTS_MEDIA_TYPE } from "@penstock/contracts";
import { collect } from "@penstock/testkit/system";
import { afterAll, expect, test } from "vitest";
import { CASES, type Sample, send } from "./cases.ts";
import { operationsOf, startWorld } from "./world.ts";

const world = await startWorld();
afterAll(world.stop);
const { api, owner, system } = world;
const operations = operationsOf(api);
const versioned = [...operations.keys()].filter((name) => name.includes(" /v1/"));
const sampleOf = (name: string): Sample => CASES[name]?.(world)[0] ?? {};

function ask(name: string, sample: Sample) {
  const takesTenant = "tenantKey" in (operations.get(name)?.security[0] ?? {});
  return send(world, name, sample, takesTenant ? owner.key : system.info.adminKey);
}

async function expectRefusal(name: string, sample: Sample, named: string) {
  const response = await ask(name, sample);
  expect(response.status).toBe(400);
  if (name.startsWith("HEAD")) return;
  expect(await response.json()).toMatchObject({
    code: "invalid_request",
    detail: expect.stringContaining(named),
  });
}

/** A copy of `value` for each object in it, in which that object has one more field. */
function withStrayField(value): unknown[] {
  if (value?.constructor !== Object) return [];
  const deeper = Object.keys(value).flatMap((key) =>
    withStrayField(value[key]).map((changed) => ({ ...value, [key]: changed })),
  );
  return [{ ...value, stray: 1 }, ...deeper];
}

test.each(versioned)("%s refuses an unknown parameter, and an unknown field at any depth", async (name) => {
  const sample = sampleOf(name);
  await expectRefusal(name, { ...sample, query: { ...sample.query, stray: "1" } }, "stray");
  if (/^(GET|HEAD)/.test(name)) return;
  for (const body of withStrayField(sample.body ?? {}))
    await expectRefusal(name, { ...sample, body }, "stray");
});

test("every object in a request's JSON is described as closed", () => {
  const open: string[] = [];
  function visit(node, path: string) {
    if (typeof node !== "object" || !node) return;
    if (node.$ref) return visit(api.components.schemas?.[node.$ref.split("/").at(-1)], path);
    if (node.properties && node.additionalProperties !== false) open.push(path);
    for (const [key, inner] of Object.entries(node)) visit(inner, `${path} ${key}`);
  }
  for (const [name, { requestBody }] of operations) visit(requestBody?.content["application/json"], name);
  expect(open).toEqual([]);
});

test.each([...operations.keys()].filter((name) => !versioned.includes(name)))(
  "%s ignores a parameter that a CDN or a mailer has added",
  async (name) => {
    const response = await send(world, name, { ...sampleOf(name), query: { utm_source: "mail" } });
    expect(response.status).toBe(200);
  },
);

test.each([
  ["summary", "preset", "default"],
  ["summary", "urlColumn", "url"],
  ["summary", "baseUrl", "https://shop.example/"],
  ["thumbnail", "profile", "builtin"],
  ["thumbnail", "instructions", "Be brief."],
  ["thumbnail", "textColumn", "text"],
])("a %s batch refuses %s, which it would ignore", async (kind, option, value) => {
  const options = { kind, [option]: value };
  const file = { query: options, body: Buffer.from(`id,url,text\n1,${world.url},Late.\n`) };
  await expectRefusal("POST /v1/imports", file, option);
  await expectRefusal("POST /v1/imports/preview", file, option);
  await expectRefusal("POST /v1/batches", { body: { ...options, items: [{}] } }, option);
});

test("drafts take no option for reading a file, and the ledger's CSV no paging", async () => {
  const drafts = { body: Buffer.from("{}"), headers: { "content-type": DRAFTS_MEDIA_TYPE } };
  await expectRefusal(
    "POST /v1/imports",
    { ...drafts, query: { kind: "summary", idColumn: "a" } },
    "idColumn",
  );
  await expectRefusal("GET /v1/ledger", { query: { format: "csv", limit: "5" } }, "limit");
  await expectRefusal("GET /v1/ledger", { query: { format: "csv", cursor: "5" } }, "cursor");
});

test("an empty filter is refused, and not taken for no filter", async () => {
  await expectRefusal("GET /v1/deliveries", { query: { tenant: "" } }, "tenant");
});

test("a preview without a kind takes it from its options", async () => {
  const file = `id,url,body\n1,${world.url},Late.\n`;
  expect(await owner.preview(file, { textColumn: "body" })).toMatchObject({ kind: "summary" });
});

test("an unknown field rejects its item alone, and is named", async () => {
  const items = [
    { ref: "a", url: world.url, focalpoint: { x: 0, y: 0 } },
    { ref: "b", url: world.url, text: "Red." },
    { ref: "c", url: world.url, upload: null, text: null },
  ];
  const lines = items.map((item, index) => JSON.stringify({ ...item, position: 1, row: index + 1 }));
  for (const batch of [
    await owner.submit({ kind: "thumbnail", items }),
    await owner.import(lines.join("\n"), { kind: "thumbnail" }, { contentType: DRAFTS_MEDIA_TYPE }),
  ]) {
    await owner.wait(batch.id);
    expect(await collect(owner.batches.items(batch.id))).toMatchObject([
      {
        source: world.url,
        reason: { code: "invalid_row", message: expect.stringContaining('"focalpoint"') },
      },
      { reason: { code: "invalid_row", message: expect.stringContaining('"text"') } },
      { state: "succeeded" },
    ]);
  }
});

test("a tenant and a preset can be sent back as they were read, but a tenant cannot be renamed", async () => {
  const tenant = await system.admin.tenants.get(owner.id);
  expect(await system.admin.tenants.update(owner.id, tenant)).toEqual({ ...tenant, warnings: [] });
  await expectRefusal("PATCH /v1/tenants/{id}", { ids: [owner.id], body: { id: "renamed" } }, "id");
  const preset = await owner.presets.get("owner-preset");
  expect(await owner.presets.put("owner-preset", preset)).toEqual(preset);
  expect(await owner.presets.put("copy", preset)).toEqual({ ...preset, name: "copy" });
});
