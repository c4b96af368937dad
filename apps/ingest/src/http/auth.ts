import { timingSafeEqual } from "node:crypto";
import { TENANT_HEADER } from "@penstock/contracts";
import { findTenant, findTenantByKey, hashKey, type TenantRow } from "@penstock/engine";
import type { Request } from "express";
import type { Ingest } from "../ingest.ts";
import { ApiError, found } from "./problems.ts";

/**
 * Who may call a route. `tenant`: a tenant's key, or the admin key with a tenant header. `billing`: the
 * same, and the admin may also name a deleted tenant. `key`: any valid key.
 */
export type Access = "public" | "key" | "tenant" | "billing" | "admin";

export interface Caller<A extends Access = Access> {
  admin: boolean;
  tenant: A extends "tenant" | "billing" ? TenantRow : TenantRow | undefined;
}

export async function authenticate(
  { db, config }: Ingest,
  request: Request,
  access: Access,
): Promise<Caller> {
  if (access === "public") return { admin: false, tenant: undefined };
  const key = /^Bearer +(\S+)$/i.exec(request.get("authorization") ?? "")?.[1];
  if (!key) throw new ApiError(401, "unauthorized", "Send a key as `Authorization: Bearer KEY`.");
  const named = request.get(TENANT_HEADER);

  if (!timingSafeEqual(hashKey(key), hashKey(config.PENSTOCK_ADMIN_KEY))) {
    const tenant = await findTenantByKey(db, key);
    if (!tenant) throw new ApiError(401, "unauthorized", "The key is wrong, or has been revoked.");
    if (access === "admin") throw new ApiError(403, "forbidden", "This takes the admin key.");
    return { admin: false, tenant: found((!named || named === tenant.id) && tenant, "tenant") };
  }

  if (access === "admin") return { admin: true, tenant: undefined };
  if (!named && access === "key") return { admin: true, tenant: undefined };
  if (!named)
    throw new ApiError(
      400,
      "tenant_required",
      `With the admin key, name a tenant in the ${TENANT_HEADER} header.`,
    );
  const tenant = await findTenant(db, named);
  return { admin: true, tenant: found((access === "billing" || !tenant?.deletedAt) && tenant, "tenant") };
}
