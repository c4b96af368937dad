import { createHash, randomBytes } from "node:crypto";
import type { ApiKey, NewApiKey, Page, PageQuery } from "@penstock/contracts";
import { type Queryable, sql, toPage } from "@penstock/postgres";
import { NIL, v7 as uuid } from "uuid";
import type { TenantRow } from "../rows.ts";
import { findTenants } from "./tenants.ts";

const COLUMNS = sql`id, prefix, created_at, revoked_at`;

/** Keys are 256 random bits, so a fast hash is as safe as a slow one. */
export function hashKey(key: string): Buffer {
  return createHash("sha256").update(key).digest();
}

export async function createApiKey(db: Queryable, tenantId: string): Promise<NewApiKey> {
  const key = `psk_${randomBytes(32).toString("base64url")}`;
  const [row] = await db.query<ApiKey>(sql`
    insert into api_keys (id, tenant_id, hash, prefix)
    values (${uuid()}, ${tenantId}, ${hashKey(key)}, ${key.slice(0, 10)}) returning ${COLUMNS}`);
  return { ...(row as ApiKey), key };
}

export async function listApiKeys(
  db: Queryable,
  tenantId: string,
  { cursor, limit }: PageQuery,
): Promise<Page<ApiKey>> {
  const rows = await db.query<ApiKey>(sql`
    select ${COLUMNS} from api_keys where tenant_id = ${tenantId} and id > ${cursor ?? NIL}
    order by id limit ${limit + 1}`);
  return toPage(rows, limit, (row) => row.id);
}

/** False if the tenant has no such key. */
export async function revokeApiKey(db: Queryable, tenantId: string, id: string): Promise<boolean> {
  const rows = await db.query(sql`
    update api_keys set revoked_at = coalesce(revoked_at, now())
    where tenant_id = ${tenantId} and id = ${id} returning id`);
  return rows.length > 0;
}

export async function findTenantByKey(db: Queryable, key: string): Promise<TenantRow | undefined> {
  const owner = sql`select tenant_id from api_keys where hash = ${hashKey(key)} and revoked_at is null`;
  return (await findTenants(db, sql`where id = (${owner}) and deleted_at is null`))[0];
}
