import { pipeline } from "node:stream/promises";
import { Batch, Item, ItemState, PageQuery, ReasonCode, RetryRequest } from "@penstock/contracts";
import {
  cancelBatch,
  countOutstanding,
  findBatch,
  findBatchOrders,
  listBatches,
  listItems,
  purgeQueue,
  reopenItems,
  type TenantRow,
  tryBlockedNow,
} from "@penstock/db";
import { countItems } from "@penstock/lifecycle";
import { within } from "@penstock/service";
import type { Response } from "express";
import * as z from "zod";
import { found } from "../http/problems.ts";
import { ById, pageOf, type Route, route } from "../http/route.ts";
import type { Ingest } from "../ingest.ts";
import { objectsUrl, toItem } from "../item-view.ts";
import { resultsAsCsv, resultsAsJsonLines } from "../results.ts";

const MAX_WAIT_SECONDS = 300;
/** A waiting request also looks for itself, since a notification can be lost. */
const LOOK_AGAIN_MS = 1000;

async function readBatch({ db }: Ingest, tenant: TenantRow, id: string): Promise<Batch> {
  return found(await findBatch(db, tenant.id, id), "batch");
}

async function waitForBatch(
  ingest: Ingest,
  tenant: TenantRow,
  id: string,
  seconds: number,
  response: Response,
): Promise<Batch> {
  const deadline = Date.now() + Math.min(seconds, MAX_WAIT_SECONDS) * 1000;
  for (;;) {
    const looked = new AbortController();
    // Listening starts before the read, so that a stop between the two is heard.
    const stopped = ingest.watcher.stopped(id, looked.signal);
    try {
      const batch = await readBatch(ingest, tenant, id);
      const leftMs = deadline - Date.now();
      if (batch.status !== "running" || leftMs <= 0 || response.closed || ingest.stopping.aborted)
        return batch;
      await within(Math.min(leftMs, LOOK_AGAIN_MS), stopped);
    } finally {
      looked.abort();
    }
  }
}

export const batchRoutes: Route[] = [
  route({
    method: "get",
    path: "/v1/batches",
    summary: "List batches, newest first",
    access: "tenant",
    query: PageQuery,
    answer: pageOf(Batch),
    handle: ({ db }, { tenant, query }) => listBatches(db, tenant.id, query),
  }),
  route({
    method: "get",
    path: "/v1/batches/:id",
    summary: "Read a batch, or wait for it to stop running",
    access: "tenant",
    params: ById,
    query: z.object({ wait: z.coerce.number().nonnegative().default(0) }),
    answer: Batch,
    handle: (ingest, { tenant, params, query, response }) =>
      waitForBatch(ingest, tenant, params.id, query.wait, response),
  }),
  route({
    method: "get",
    path: "/v1/batches/:id/items",
    summary: "List a batch's items, in input order",
    access: "tenant",
    params: ById,
    query: PageQuery.extend({ state: ItemState.optional(), reason: ReasonCode.optional() }),
    answer: pageOf(Item),
    async handle(ingest, { tenant, params, query, request }) {
      const batch = await readBatch(ingest, tenant, params.id);
      const { data, next } = await listItems(ingest.db, batch.id, {
        ...query,
        states: query.state && [query.state],
      });
      const baseUrl = objectsUrl(ingest.config, request);
      return { data: data.map((row) => toItem(row, baseUrl)), next };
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
      const baseUrl = objectsUrl(ingest.config, request);
      const results =
        format === "csv"
          ? await resultsAsCsv(ingest.db, tenant.id, batch, baseUrl)
          : resultsAsJsonLines(ingest.db, batch, baseUrl);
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
    answer: Batch,
    async handle(ingest, { tenant, params, body }) {
      const batch = await readBatch(ingest, tenant, params.id);
      await tryBlockedNow(ingest.db, tenant.id, batch);
      await reopenItems(ingest.db, batch.id, [...new Set(body.states)]).finally(ingest.relay.kick);
      return readBatch(ingest, tenant, batch.id);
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
      const { id, kind, counts } = await readBatch(ingest, tenant, params.id);
      const [orders] = await findBatchOrders(ingest.db, [id]);
      countItems({ kind, variants: orders?.variants }, "cancelled", await cancelBatch(ingest.db, id));
      // Left in the queue, their jobs would use up the tenant's rate. A few cost less than filling it again.
      const stale = counts.pending + counts.retryable;
      if (stale > (await countOutstanding(ingest.db, tenant.id)) / 10)
        await purgeQueue(ingest.db, { tenantId: tenant.id, kind });
      ingest.relay.kick();
      return readBatch(ingest, tenant, id);
    },
  }),
];
