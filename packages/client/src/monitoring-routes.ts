import type { Match, Outcomes, Overview, Range, TraceLink } from "@penstock/contracts";
import { route, type Transport } from "./transport.ts";

/** What the console shows. */
export interface MonitoringRoutes {
  /** The tenant's or, for the admin key without `tenant`, everyone's. */
  overview(range?: Range): Promise<Overview>;
  /** Refs that start with `text`, and the item or batch that has it as its id. Scoped as `overview` is. */
  search(text: string): Promise<Match[]>;
  /** Of one batch, or of all the tenant's. */
  outcomes(batchId?: string): Promise<Outcomes>;
  /** The item's trace in Jaeger or Tempo, for the admin key and if PENSTOCK_TRACE_URL is set. */
  traceUrl(itemId: string): Promise<string | null>;
}

export function monitoringRoutes({ json }: Transport): MonitoringRoutes {
  return {
    overview: (range) => json({ path: "/v1/overview", query: { range } }),
    search: async (text) =>
      (await json<{ matches: Match[] }>({ path: "/v1/search", query: { text } })).matches,
    outcomes: (batchId) => json({ path: batchId ? route`/v1/batches/${batchId}/outcomes` : "/v1/outcomes" }),
    traceUrl: async (itemId) => (await json<TraceLink>({ path: route`/v1/items/${itemId}/trace` })).url,
  };
}
