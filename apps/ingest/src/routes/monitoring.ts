import { MAX_REF_LENGTH, Match, Outcomes, Overview, Range, TraceLink } from "@penstock/contracts";
import {
  findBatch,
  findItem,
  findMatches,
  findOverview,
  findTallies,
  reasonsIn,
  type Tally,
} from "@penstock/engine";
import { traceIdOf } from "@penstock/service";
import { outputsIn } from "@penstock/thumbnails";
import * as z from "zod";
import { found } from "../http/problems.ts";
import { ById, type Route, route } from "../http/route.ts";

const toOutcomes = (tallies: Tally[]): Outcomes => ({
  reasons: reasonsIn(tallies),
  outputs: outputsIn(tallies),
});

export const monitoringRoutes: Route[] = [
  route({
    method: "get",
    path: "/v1/overview",
    summary: "Read the backlog and its history: a tenant's or, with the admin key alone, everyone's",
    access: "key",
    query: z.object({ range: Range.default("15m") }),
    answer: Overview,
    handle: (ingest, { admin, tenant, query: { range } }) =>
      findOverview(ingest, { tenantId: tenant?.id, range, withWorkers: admin }),
  }),
  route({
    method: "get",
    path: "/v1/search",
    summary: "Find refs by how they start, and items and batches by id",
    access: "key",
    query: z.object({ text: z.string().trim().min(1).max(MAX_REF_LENGTH) }),
    answer: z.object({ matches: z.array(Match) }),
    handle: async ({ db }, { tenant, query }) => ({ matches: await findMatches(db, tenant?.id, query.text) }),
  }),
  route({
    method: "get",
    path: "/v1/outcomes",
    summary: "Count a tenant's items by reason, and its outputs by variant and generation",
    access: "tenant",
    answer: Outcomes,
    handle: async ({ db }, { tenant }) => toOutcomes(await findTallies(db, tenant.id)),
  }),
  route({
    method: "get",
    path: "/v1/batches/:id/outcomes",
    summary: "Count a batch's items by reason, and its outputs by variant and generation",
    access: "tenant",
    params: ById,
    answer: Outcomes,
    async handle(ingest, { tenant, params }) {
      const batch = found(await findBatch(ingest, tenant.id, params.id), "batch");
      return toOutcomes(await findTallies(ingest.db, tenant.id, batch.id));
    },
  }),
  route({
    method: "get",
    path: "/v1/items/:id/trace",
    summary: "Get the link to an item's trace in the operator's Jaeger or Tempo",
    access: "tenant",
    params: ById,
    answer: TraceLink,
    async handle(ingest, { admin, tenant, params }) {
      const item = found(await findItem(ingest, tenant.id, params.id), "item");
      const template = admin ? ingest.config.PENSTOCK_TRACE_URL : undefined;
      return { url: template?.replaceAll("{traceId}", traceIdOf(item.id)) ?? null };
    },
  }),
];
