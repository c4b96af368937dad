import type { World } from "./world.ts";

export interface Sample {
  /** For the path's parameters, in order. */
  ids?: (string | undefined)[];
  query?: Record<string, string>;
  /** Sent as JSON, unless it is a Buffer. */
  body?: unknown;
  headers?: Record<string, string>;
  /** The status, if it is not the operation's first. */
  status?: number;
}

const csv = Buffer.from("id,text\nT-1,The lamp is late.\n");
const summary = (text: string) => ({ kind: "summary", profile: "builtin", items: [{ ref: "a", text }] });
const once = { "idempotency-key": "once" };

/**
 * Requests for every operation, about the owner's things. The first of each succeeds; those that
 * succeed are also tried with the wrong keys. They run in this order, so what destroys comes last.
 */
export const CASES: Record<string, (world: World) => Sample[]> = {
  "GET /": () => [{}],
  "GET /assets/{name}": (w) => [{ ids: [w.asset] }],
  "GET /openapi.json": () => [{}],
  "GET /objects/{key}": ({ item }) => [
    ...(item.outputs ?? []).map(({ key }) => ({ ids: [key] })),
    {
      ids: [item.outputs?.[0]?.key],
      headers: { "if-none-match": "*", "cache-control": "max-age=0" },
      status: 304,
    },
    { ids: ["no/such.jpg"], status: 404 },
  ],
  "GET /v1/me": () => [{}],
  "GET /v1/batches": () => [{}, { query: { limit: "1" } }, { query: { limit: "0" }, status: 400 }],
  "GET /v1/batches/{id}": (w) => [
    { ids: [w.thumbnails.id] },
    { ids: [w.summaries.id], query: { wait: "1" } },
  ],
  "GET /v1/batches/{id}/items": (w) => [
    { ids: [w.thumbnails.id] },
    { ids: [w.summaries.id], query: { state: "succeeded" } },
  ],
  "GET /v1/batches/{id}/results": (w) => [
    { ids: [w.thumbnails.id] },
    { ids: [w.summaries.id], query: { format: "csv" } },
  ],
  "GET /v1/items": () => [
    { query: { ref: "owner-ref" } },
    { query: { ref: "owner-ref", latest: "true" } },
    { status: 400 },
  ],
  "GET /v1/items/{id}": (w) => [{ ids: [w.item.id] }, { ids: ["no-id"], status: 404 }],
  "GET /v1/presets": () => [{}],
  "GET /v1/presets/{name}": () => [{ ids: ["owner-preset"] }],
  "HEAD /v1/uploads/{id}": (w) => [{ ids: [w.upload.id] }],
  "GET /v1/ledger": (w) => [{ query: { batch: w.summaries.id } }, { query: { format: "csv" } }],
  "GET /v1/usage": () => [{}, { query: { month: "2020-01" } }],
  "GET /v1/usage/tenants": () => [{}],
  "GET /v1/calls": () => [{}],
  "GET /v1/tenants": () => [{}],
  "GET /v1/tenants/{id}": (w) => [{ ids: [w.owner.id] }],
  "GET /v1/tenants/{id}/keys": (w) => [{ ids: [w.owner.id] }],
  "GET /v1/deliveries": () => [{}],
  "GET /v1/reconciliations": () => [{}],
  "GET /v1/reconciliations/{id}": (w) => [{ ids: [w.reconciliation.id] }],
  "GET /v1/unrestored": () => [{}],
  "GET /v1/overview": () => [{}, { query: { range: "7d" } }],
  "GET /v1/search": (w) => [{ query: { text: "owner" } }, { query: { text: w.item.id } }],
  "GET /v1/outcomes": () => [{}],
  "GET /v1/batches/{id}/outcomes": (w) => [{ ids: [w.thumbnails.id] }],
  "GET /v1/items/{id}/trace": (w) => [{ ids: [w.item.id] }],
  "POST /v1/imports/preview": () => [{ query: { filename: "t.csv" }, body: csv }],
  "POST /v1/batches/{id}/retry": (w) => [
    { ids: [w.thumbnails.id], body: { states: ["rejected"] } },
    { ids: [w.summaries.id] },
  ],
  "POST /v1/batches/{id}/cancel": (w) => [{ ids: [w.thumbnails.id] }],
  "POST /v1/presets/{name}/regenerate": () => [{ ids: ["owner-preset"] }],
  "PUT /v1/presets/{name}": () => [
    { ids: ["default"], body: { variants: { hero: { widths: [32], aspect: "16:9" } } } },
    {
      ids: ["marked"],
      body: { variants: { a: { widths: [8], watermark: { upload: "0".repeat(64) } } } },
      status: 422,
    },
  ],
  "POST /v1/uploads": () => [{ body: Buffer.from("any bytes") }, { body: Buffer.alloc(0), status: 422 }],
  "POST /v1/batches": (w) => [
    { body: summary("Hello there."), headers: once },
    {
      body: {
        kind: "thumbnail",
        items: [
          { ref: "a", url: w.url },
          { ref: "b", upload: w.upload.id },
        ],
      },
    },
    { body: summary("Something else."), headers: once, status: 422 },
    { body: { ...summary("Hello."), profile: "other" }, status: 403 },
    { body: { kind: "summary", items: Array(10_001).fill(0) }, status: 413 },
  ],
  "POST /v1/imports": () => [
    { query: { kind: "summary", profile: "builtin", filename: "t.csv" }, body: csv },
    { query: { kind: "thumbnail", filename: "t.csv" }, body: csv, status: 422 },
  ],
  "POST /v1/calls/{id}/release": (w) => [{ ids: [w.call?.id], body: { reason: "Not on the invoice." } }],
  "POST /v1/deliveries/{id}/retry": (w) => [{ ids: [w.delivery?.id] }],
  "POST /v1/reconciliations": () => [{ body: { dryRun: true } }],
  "POST /v1/tenants": (w) => [
    { body: { id: "new", budget: { usd: 5 } } },
    { body: { id: w.owner.id }, status: 409 },
  ],
  "PATCH /v1/tenants/{id}": (w) => [
    { ids: [w.owner.id], body: { limits: { summary: { perSecond: 0.5 } }, webhook: { url: w.url } } },
  ],
  "POST /v1/tenants/{id}/keys": (w) => [{ ids: [w.owner.id] }],
  "DELETE /v1/tenants/{id}/keys/{keyId}": (w) => [{ ids: [w.owner.id, w.spareKey.id] }],
  "DELETE /v1/items": () => [{ query: { ref: "owner-spare" } }],
  "DELETE /v1/tenants/{id}": (w) => [{ ids: [w.spareTenant.id] }],
};

export function send(
  { system }: World,
  name: string,
  { ids = [], query, body, headers }: Sample,
  key?: string,
) {
  const [method, template = ""] = name.split(" ");
  const values = [...ids];
  const path = template.replace(/\{\w+\}/g, () => String(values.shift()));
  const raw = Buffer.isBuffer(body);
  return fetch(`${system.info.url}${path}?${new URLSearchParams(query)}`, {
    method,
    headers: {
      ...(key && { authorization: `Bearer ${key}` }),
      "content-type": raw ? "application/octet-stream" : "application/json",
      ...headers,
    },
    body: raw ? body : JSON.stringify(body),
  });
}
