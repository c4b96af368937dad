import { maskRef } from "@penstock/contracts";
import { deleteTenant, eraseRef, isErased } from "@penstock/engine";
import { comesTrue } from "@penstock/service";
import * as z from "zod";
import { found, granted } from "../http/problems.ts";
import { type Route, route } from "../http/route.ts";
import { ByTenant } from "./tenants.ts";

const TENANT_WAIT_MS = 10_000;

export const erasureRoutes: Route[] = [
  route({
    method: "delete",
    path: "/v1/items",
    summary: "Erase a ref's text, summaries, uploads and outputs, except what another ref uses",
    access: "tenant",
    query: z.object({ ref: z.string().min(1) }),
    status: 204,
    async handle(ingest, { tenant, query }) {
      const erased: boolean[] = [];
      // An image's ref is recorded without a URL's credentials, and a document's as it was given.
      for (const ref of new Set([query.ref, maskRef(query.ref)]))
        erased.push(granted(await eraseRef(ingest, tenant, ref, ingest.stopping)));
      found(erased.includes(true), "ref");
    },
  }),
  route({
    method: "delete",
    path: "/v1/tenants/:id",
    summary: "Delete a tenant and erase all but its ledger; 202 if that goes on in the background",
    access: "admin",
    params: ByTenant,
    status: 204,
    otherStatuses: [202],
    async handle({ db, stopping }, { params: { id }, response }) {
      found(await deleteTenant(db, id), "tenant");
      if (!(await comesTrue(TENANT_WAIT_MS, stopping, () => isErased(db, id)))) response.status(202);
    },
  }),
];
