import { ApiKey, NewApiKey, PageQuery } from "@penstock/contracts";
import { createApiKey, listApiKeys, revokeApiKey } from "@penstock/engine";
import * as z from "zod";
import { found } from "../http/problems.ts";
import { pageOf, type Route, route } from "../http/route.ts";
import { ByTenant, liveTenant } from "./tenants.ts";

export const keyRoutes: Route[] = [
  route({
    method: "post",
    path: "/v1/tenants/:id/keys",
    summary: "Create a key, which is shown only this once",
    access: "admin",
    params: ByTenant,
    status: 201,
    answer: NewApiKey,
    handle: async ({ db }, { params }) => createApiKey(db, (await liveTenant(db, params.id)).id),
  }),
  route({
    method: "get",
    path: "/v1/tenants/:id/keys",
    summary: "List a tenant's keys",
    access: "admin",
    params: ByTenant,
    query: PageQuery,
    answer: pageOf(ApiKey),
    handle: async ({ db }, { params, query }) => listApiKeys(db, (await liveTenant(db, params.id)).id, query),
  }),
  route({
    method: "delete",
    path: "/v1/tenants/:id/keys/:keyId",
    summary: "Revoke a key",
    access: "admin",
    params: ByTenant.extend({ keyId: z.uuid() }),
    status: 204,
    async handle({ db }, { params }) {
      found(await revokeApiKey(db, params.id, params.keyId), "key");
    },
  }),
];
