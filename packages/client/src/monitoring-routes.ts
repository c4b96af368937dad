import type { Match, Outcomes, Overview, Range, TraceLink } from "@penstock/contracts";
import { route, type Transport } from "./transport.ts";

/** What the console shows. */
export const monitoringRoutes = ({ json }: Transport) => ({
  /** The tenant's or, for the admin key without `tenant`, everyone's. */
  overview: (range?: Range): Promise<Overview> => json({ path: "/v1/overview", query: { range } }),
  /** Refs that start with `text`, and the item or batch that has it as its id. Scoped as `overview` is. */
  search: async (text: string): Promise<Match[]> =>
    (await json<{ matches: Match[] }>({ path: "/v1/search", query: { text } })).matches,
  /** Of one batch, or of all the tenant's. */
  outcomes: (batchId?: string): Promise<Outcomes> =>
    json({ path: batchId ? route`/v1/batches/${batchId}/outcomes` : "/v1/outcomes" }),
  /** The item's trace in Jaeger or Tempo, for the admin key and if PENSTOCK_TRACE_URL is set. */
  traceUrl: async (itemId: string): Promise<string | null> =>
    (await json<TraceLink>({ path: route`/v1/items/${itemId}/trace` })).url,
});
