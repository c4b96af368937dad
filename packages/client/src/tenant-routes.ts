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

/** What a tenant's key can do, and the admin key with `tenant`. */
export interface TenantRoutes {
  batches: {
    /** Newest first. */
    list(): List<Batch>;
    get(id: string): Promise<Batch>;
    /** In input order. */
    items(
      id: string,
      filter?: { state?: ItemState | undefined; reason?: ReasonCode | undefined },
    ): List<Item>;
    results(id: string, format: "csv" | "jsonl"): Promise<ReadableStream<Uint8Array>>;
    retry(id: string, request?: RetryRequest): Promise<Batch>;
    cancel(id: string): Promise<Batch>;
  };
  items: {
    get(id: string): Promise<ItemWithHistory>;
    /** Newest batch first; with `latest`, that batch alone. */
    find(ref: string, filter?: { latest?: boolean | undefined }): List<ItemWithHistory>;
    /** Erases the ref's text, summaries and outputs. */
    remove(ref: string): Promise<void>;
  };
  presets: {
    list(): List<NamedPreset>;
    get(name: string): Promise<NamedPreset>;
    put(name: string, preset: PresetInput): Promise<NamedPreset>;
    regenerate(name: string, options?: SubmitOptions): Promise<Batch>;
  };
  ledger: {
    list(filter?: LedgerFilter): List<Entry>;
    csv(filter?: LedgerFilter): Promise<ReadableStream<Uint8Array>>;
  };
  /** `month` is YYYY-MM; by default the current one. */
  usage(month?: string): Promise<Statement>;
  /** An output's bytes, from the API itself and not from the CDN that its `url` may name. */
  download(key: string): Promise<Uint8Array>;
}

export function tenantRoutes(transport: Transport): TenantRoutes {
  const { json } = transport;
  return {
    batches: {
      list: () => list(transport, "/v1/batches"),
      get: (id) => json({ path: route`/v1/batches/${id}` }),
      items: (id, filter) => list(transport, route`/v1/batches/${id}/items`, filter),
      results: (id, format) =>
        stream(transport, { path: route`/v1/batches/${id}/results`, query: { format } }),
      retry: (id, request = {}) =>
        json({ method: "POST", path: route`/v1/batches/${id}/retry`, json: request }),
      cancel: (id) => json({ method: "POST", path: route`/v1/batches/${id}/cancel` }),
    },
    items: {
      get: (id) => json({ path: route`/v1/items/${id}` }),
      find: (ref, filter) => list(transport, "/v1/items", { ref, ...filter }),
      remove: (ref) => nothing(transport, { method: "DELETE", path: "/v1/items", query: { ref } }),
    },
    presets: {
      list: () => list(transport, "/v1/presets"),
      get: (name) => json({ path: route`/v1/presets/${name}` }),
      put: (name, preset) => json({ method: "PUT", path: route`/v1/presets/${name}`, json: preset }),
      regenerate: (name, options) =>
        json({ method: "POST", path: route`/v1/presets/${name}/regenerate`, headers: idempotency(options) }),
    },
    ledger: {
      list: (filter) => list(transport, "/v1/ledger", filter),
      csv: (filter) => stream(transport, { path: "/v1/ledger", query: { ...filter, format: "csv" } }),
    },
    usage: (month) => json({ path: "/v1/usage", query: { month } }),
    download: (key) =>
      transport.send(
        { path: `/objects/${key.split("/").map(encodeURIComponent).join("/")}` },
        async (response) => new Uint8Array(await response.arrayBuffer()),
      ),
  };
}
