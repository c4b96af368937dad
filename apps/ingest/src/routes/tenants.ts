import { NewTenant, PageQuery, SavedTenant, Tenant, TenantId } from "@penstock/contracts";
import {
  createTenant,
  findTenant,
  listTenants,
  type TenantRow,
  updateTenant,
  warnOfSettings,
} from "@penstock/engine";
import type { Queryable } from "@penstock/postgres";
import * as z from "zod";
import { changesTo } from "../http/json-schemas.ts";
import { ApiError, found } from "../http/problems.ts";
import { pageOf, type Route, route } from "../http/route.ts";
import type { Ingest } from "../ingest.ts";

export const ByTenant = z.object({ id: TenantId });

function toTenant({ id, settings, createdAt }: TenantRow): Tenant {
  return { id, ...settings, createdAt };
}

async function toSavedTenant(ingest: Ingest, tenant: TenantRow): Promise<SavedTenant> {
  return { ...toTenant(tenant), warnings: await warnOfSettings(ingest, tenant) };
}

function withoutSecret(tenant: Tenant): Tenant {
  return { ...tenant, webhook: tenant.webhook && { url: tenant.webhook.url } };
}

export async function liveTenant(db: Queryable, id: string): Promise<TenantRow> {
  const tenant = await findTenant(db, id);
  return found(!tenant?.deletedAt && tenant, "tenant");
}

export const tenantRoutes: Route[] = [
  route({
    method: "get",
    path: "/v1/me",
    summary: "Say whose key this is",
    access: "key",
    answer: z.object({ admin: z.boolean(), tenant: Tenant.nullable() }),
    handle: async (_, { admin, tenant }) => ({
      admin,
      tenant: tenant ? withoutSecret(toTenant(tenant)) : null,
    }),
  }),
  route({
    method: "post",
    path: "/v1/tenants",
    summary: "Create a tenant",
    access: "admin",
    body: NewTenant,
    status: 201,
    problems: [409],
    answer: SavedTenant,
    async handle(ingest, { body: { id, ...settings } }) {
      const tenant = await createTenant(ingest, id, settings);
      if (!tenant)
        throw new ApiError(
          409,
          "tenant_exists",
          `The id "${id}" is taken. A deleted tenant's id is never used again.`,
        );
      return toSavedTenant(ingest, tenant);
    },
  }),
  route({
    method: "get",
    path: "/v1/tenants",
    summary: "List tenants",
    access: "admin",
    query: PageQuery,
    answer: pageOf(Tenant),
    async handle({ db }, { query }) {
      const { data, next } = await listTenants(db, query);
      return { data: data.map(toTenant), next };
    },
  }),
  route({
    method: "get",
    path: "/v1/tenants/:id",
    summary: "Read a tenant's settings",
    access: "admin",
    params: ByTenant,
    answer: Tenant,
    handle: async ({ db }, { params }) => toTenant(await liveTenant(db, params.id)),
  }),
  route({
    method: "patch",
    path: "/v1/tenants/:id",
    summary: "Merge changes into a tenant's settings",
    access: "admin",
    params: ByTenant,
    body: z.record(z.string(), z.unknown()),
    describedBody: changesTo(Tenant),
    answer: SavedTenant,
    async handle(ingest, { params, body: { id = params.id, createdAt, warnings: _warnings, ...changes } }) {
      // A whole tenant as it was read, with its `createdAt`, may be sent back, or to another tenant as a template.
      if (id !== params.id && createdAt === undefined)
        throw new ApiError(400, "invalid_request", "id: a tenant's id cannot be changed");
      return toSavedTenant(ingest, found(await updateTenant(ingest, params.id, changes), "tenant"));
    },
  }),
];
