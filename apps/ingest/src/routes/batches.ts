import { pipeline } from "node:stream/promises";
import { Batch, Item, ItemState, PageQuery, ReasonCode, RetryRequest } from "@penstock/contracts";
import {
  cancelBatch,
  findBatch,
  listBatches,
  listItems,
  resultsAsCsv,
  resultsAsJsonLines,
  retryBatch,
  type TenantRow,
  toItem,
} from "@penstock/engine";
import { addChecksums } from "@penstock/thumbnails";
import * as z from "zod";
import { found, granted } from "../http/problems.ts";
import { ById, pageOf, type Route, route } from "../http/route.ts";
import { type Ingest, objectsUrl } from "../ingest.ts";

async function readBatch(ingest: Ingest, tenant: TenantRow, id: string): Promise<Batch> {
  return found(await findBatch(ingest, tenant.id, id), "batch");
}

export const batchRoutes: Route[] = [
  route({
    method: "get",
    path: "/v1/batches",
    summary: "List batches, newest first",
    access: "tenant",
    query: PageQuery,
    answer: pageOf(Batch),
    handle: (ingest, { tenant, query }) => listBatches(ingest, tenant.id, query),
  }),
  route({
    method: "get",
    path: "/v1/batches/:id",
    summary: "Read a batch, or wait for it to stop running",
    access: "tenant",
    params: ById,
    query: z.object({ wait: z.coerce.number().nonnegative().default(0) }),
    answer: Batch,
    async handle({ watcher, stopping }, { tenant, params, query, response }) {
      const gaveUp = (): boolean => response.closed || stopping.aborted;
      return found(await watcher.waitFor(tenant.id, params.id, query.wait, gaveUp), "batch");
    },
  }),
  route({
    method: "get",
    path: "/v1/batches/:id/items",
    summary: "List a batch's items, in input order",
    access: "tenant",
    params: ById,
    query: PageQuery.extend({
      state: ItemState.optional(),
      reason: ReasonCode.optional(),
      checksums: z.stringbool().default(false),
    }),
    answer: pageOf(Item),
    async handle(ingest, { tenant, params, query, request }) {
      const batch = await readBatch(ingest, tenant, params.id);
      const { data, next } = await listItems(ingest, batch.id, query);
      const baseUrl = objectsUrl(ingest, request);
      const items = data.map((row) => toItem(ingest, row, baseUrl));
      if (query.checksums) await addChecksums(ingest.db, items);
      return { data: items, next };
    },
  }),
  route({
    method: "get",
    path: "/v1/batches/:id/results",
    summary: "Download a batch's results as CSV or JSON Lines",
    access: "tenant",
    params: ById,
    query: z.object({ format: z.enum(["csv", "jsonl"]).default("jsonl") }),
    rawAnswer: ["text/csv", "application/x-ndjson"],
    async handle(ingest, { tenant, params, query: { format }, request, response }) {
      const batch = await readBatch(ingest, tenant, params.id);
      const baseUrl = objectsUrl(ingest, request);
      const results =
        format === "csv"
          ? await resultsAsCsv(ingest, tenant.id, batch, baseUrl)
          : resultsAsJsonLines(ingest, batch, baseUrl);
      response
        .attachment(`results-${batch.id}.${format}`)
        .type(format === "csv" ? "text/csv" : "application/x-ndjson");
      await pipeline(results, response);
    },
  }),
  route({
    method: "post",
    path: "/v1/batches/:id/retry",
    summary: "Reopen a batch's failed items, or those in the states named",
    access: "tenant",
    params: ById,
    body: RetryRequest,
    problems: [403, 429],
    answer: Batch,
    async handle(ingest, { tenant, params, body }) {
      granted(await retryBatch(ingest, tenant, await readBatch(ingest, tenant, params.id), body.states));
      return readBatch(ingest, tenant, params.id);
    },
  }),
  route({
    method: "post",
    path: "/v1/batches/:id/cancel",
    summary: "Cancel a batch's unfinished items",
    access: "tenant",
    params: ById,
    answer: Batch,
    async handle(ingest, { tenant, params }) {
      await cancelBatch(ingest, tenant.id, await readBatch(ingest, tenant, params.id));
      return readBatch(ingest, tenant, params.id);
    },
  }),
];
