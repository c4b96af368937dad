import { Finding, PageQuery, ReconcileRequest, Reconciliation } from "@penstock/contracts";
import { findReconciliation, listReconciliations, requestReconciliation } from "@penstock/engine";
import { listUnrestored } from "@penstock/thumbnails";
import { found } from "../http/problems.ts";
import { ById, pageOf, type Route, route } from "../http/route.ts";

export const reconciliationRoutes: Route[] = [
  route({
    method: "post",
    path: "/v1/reconciliations",
    summary: "Ask the reconciler for a run",
    access: "admin",
    body: ReconcileRequest,
    status: 202,
    answer: Reconciliation,
    handle: ({ db }, { body }) => requestReconciliation(db, "request", body),
  }),
  route({
    method: "get",
    path: "/v1/reconciliations",
    summary: "List reports, newest first, each with its first findings",
    access: "admin",
    query: PageQuery,
    answer: pageOf(Reconciliation),
    handle: ({ db }, { query }) => listReconciliations(db, query),
  }),
  route({
    method: "get",
    path: "/v1/reconciliations/:id",
    summary: "Read a report",
    access: "admin",
    params: ById,
    answer: Reconciliation,
    handle: async ({ db }, { params }) => found(await findReconciliation(db, params.id), "reconciliation"),
  }),
  route({
    method: "get",
    path: "/v1/unrestored",
    summary: "List every object that is known to be missing or damaged",
    access: "admin",
    query: PageQuery,
    answer: pageOf(Finding),
    handle: ({ db }, { query }) => listUnrestored(db, query),
  }),
];
