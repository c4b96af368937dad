import type {
  Batch,
  Entry,
  Item,
  ItemState,
  ItemWithHistory,
  LedgerFilter,
  NamedPreset,
  PresetInput,
  ReasonCode,
  RetryRequest,
  Statement,
} from "@penstock/contracts";
import { type List, list, nothing, stream } from "./answers.ts";
import { idempotency, type SubmitOptions } from "./submitting.ts";
import { route, type Transport } from "./transport.ts";

/** With `checksums`, each output comes with its SHA-256. */
type ItemFilter = {
  state?: ItemState | undefined;
  reason?: ReasonCode | undefined;
  checksums?: boolean | undefined;
};

/** What a tenant's key can do, and the admin key with `tenant`. */
export const tenantRoutes = (api: Transport) => ({
  batches: {
    /** Newest first. */
    list: (): List<Batch> => list(api, "/v1/batches"),
    get: (id: string): Promise<Batch> => api.json({ path: route`/v1/batches/${id}` }),
    /** In input order. */
    items: (id: string, filter?: ItemFilter): List<Item> => list(api, route`/v1/batches/${id}/items`, filter),
    results: (id: string, format: "csv" | "jsonl"): Promise<ReadableStream<Uint8Array>> =>
      stream(api, { path: route`/v1/batches/${id}/results`, query: { format } }),
    retry: (id: string, request: RetryRequest = {}): Promise<Batch> =>
      api.json({ method: "POST", path: route`/v1/batches/${id}/retry`, json: request }),
    cancel: (id: string): Promise<Batch> =>
      api.json({ method: "POST", path: route`/v1/batches/${id}/cancel` }),
  },
  items: {
    get: (id: string): Promise<ItemWithHistory> => api.json({ path: route`/v1/items/${id}` }),
    /** Newest batch first; with `latest`, that batch alone. */
    find: (ref: string, filter?: { latest?: boolean | undefined }): List<ItemWithHistory> =>
      list(api, "/v1/items", { ref, ...filter }),
    /** Erases the ref's text, summaries and outputs. */
    remove: (ref: string): Promise<void> =>
      nothing(api, { method: "DELETE", path: "/v1/items", query: { ref } }),
  },
  presets: {
    list: (): List<NamedPreset> => list(api, "/v1/presets"),
    get: (name: string): Promise<NamedPreset> => api.json({ path: route`/v1/presets/${name}` }),
    put: (name: string, preset: PresetInput): Promise<NamedPreset> =>
      api.json({ method: "PUT", path: route`/v1/presets/${name}`, json: preset }),
    regenerate: (name: string, options?: SubmitOptions): Promise<Batch> =>
      api.json({
        method: "POST",
        path: route`/v1/presets/${name}/regenerate`,
        headers: idempotency(options),
      }),
  },
  ledger: {
    list: (filter?: LedgerFilter): List<Entry> => list(api, "/v1/ledger", filter),
    csv: (filter?: LedgerFilter): Promise<ReadableStream<Uint8Array>> =>
      stream(api, { path: "/v1/ledger", query: { ...filter, format: "csv" } }),
  },
  /** `month` is YYYY-MM; by default the current one. */
  usage: (month?: string): Promise<Statement> => api.json({ path: "/v1/usage", query: { month } }),
  /** An output's bytes, from the API itself and not from the CDN that its `url` may name. */
  download(key: string): Promise<Uint8Array> {
    const path = `/objects/${key.split("/").map(encodeURIComponent).join("/")}`;
    return api.send({ path }, async (response) => new Uint8Array(await response.arrayBuffer()));
  },
});
