import { pipeline } from "node:stream/promises";
import {
  findStatement,
  ledgerAsCsv,
  listCalls,
  listEntries,
  listStatements,
  releaseCall,
} from "@penstock/billing";
import {
  Call,
  CallOutcome,
  Entry,
  LedgerFilter,
  Month,
  PageQuery,
  ReleaseRequest,
  Statement,
} from "@penstock/contracts";
import { findBatch, unblockItems } from "@penstock/engine";
import * as z from "zod";
import { ApiError, found, refuseIgnored } from "../http/problems.ts";
import { ById, pageOf, type Route, route } from "../http/route.ts";

const ForMonth = z.object({ month: Month.optional() });
const thisMonth = (): string => new Date().toISOString().slice(0, 7);

export const billingRoutes: Route[] = [
  route({
    method: "get",
    path: "/v1/ledger",
    summary: "List ledger entries, oldest first, or download them all as CSV",
    access: "billing",
    query: PageQuery.extend(LedgerFilter.shape).extend({ format: z.enum(["json", "csv"]).default("json") }),
    answer: pageOf(Entry),
    rawAnswer: ["text/csv"],
    async handle(ingest, { tenant, query, request, response }) {
      const { db } = ingest;
      // A deleted tenant's batches are gone, while its ledger stays.
      if (query.batch && !tenant.deletedAt) found(await findBatch(ingest, tenant.id, query.batch), "batch");
      if (query.format === "json") return listEntries(db, tenant.id, query);
      refuseIgnored(request.query, ["limit", "cursor"], "the CSV holds every entry, and has no pages");
      response.attachment(`ledger-${tenant.id}-${query.month ?? "all"}.csv`);
      await pipeline(ledgerAsCsv(db, tenant.id, query), response);
      return undefined;
    },
  }),
  route({
    method: "get",
    path: "/v1/usage",
    summary: "Read a month's statement",
    access: "billing",
    query: ForMonth,
    answer: Statement,
    handle: ({ db }, { tenant, query }) => findStatement(db, tenant, query.month ?? thisMonth()),
  }),
  route({
    method: "get",
    path: "/v1/usage/tenants",
    summary: "List every tenant's totals for a month",
    access: "admin",
    query: PageQuery.extend(ForMonth.shape),
    answer: pageOf(Statement),
    handle: ({ db }, { query }) => listStatements(db, query, query.month ?? thisMonth()),
  }),
  route({
    method: "get",
    path: "/v1/calls",
    summary: "List provider calls by outcome",
    access: "admin",
    query: PageQuery.extend({ outcome: CallOutcome.default("unknown"), tenant: z.string().optional() }),
    answer: pageOf(Call),
    handle: ({ db }, { query }) => listCalls(db, { ...query, tenantId: query.tenant }),
  }),
  route({
    method: "post",
    path: "/v1/calls/:id/release",
    summary: "Give an unknown call's hold back to the budget",
    access: "admin",
    params: ById,
    body: ReleaseRequest,
    problems: [409],
    answer: Call,
    async handle(ingest, { params, body }) {
      const call = found(await releaseCall(ingest.db, params.id, body.reason), "call");
      if (call.outcome !== "released")
        throw new ApiError(
          409,
          "call_not_unknown",
          `The call is ${call.outcome}; only an unknown one can be released.`,
        );
      await unblockItems(ingest, call.tenant);
      return call;
    },
  }),
];
