import { randomBytes } from "node:crypto";
import { DEFAULT_PRESET, Kind, type Page, type PageQuery, type TenantSettings } from "@penstock/contracts";
import sql from "sql-template-tag";
import type { Database, Queryable } from "./database.ts";
import { toPage } from "./pages.ts";
import { json } from "./sql.ts";

export interface TenantRow {
  id: string;
  settings: TenantSettings;
  secret: Buffer;
  createdAt: string;
  deletedAt: string | null;
}

/** Undefined if the id is, or ever was, taken. */
export async function createTenant(
  db: Queryable,
  id: string,
  settings: TenantSettings,
): Promise<TenantRow | undefined> {
  const [tenant] = await db.query<TenantRow>(sql`
    with tenant as (
      insert into tenants (id, settings, secret) values (${id}, ${json(settings)}, ${randomBytes(32)})
      on conflict do nothing returning *
    ), preset as (
      insert into presets (tenant_id, name, variants)
      select id, 'default', ${JSON.stringify(DEFAULT_PRESET.variants)}::json from tenant
    )
    select * from tenant`);
  return tenant;
}

/** Finds deleted tenants too. */
export async function findTenant(db: Queryable, id: string): Promise<TenantRow | undefined> {
  const [tenant] = await db.query<TenantRow>(sql`select * from tenants where id = ${id}`);
  return tenant;
}

export async function listTenants(
  db: Queryable,
  { cursor, limit }: PageQuery,
  { withDeleted = false } = {},
): Promise<Page<TenantRow>> {
  const rows = await db.query<TenantRow>(sql`
    select * from tenants where id > ${cursor ?? ""} and (${withDeleted} or deleted_at is null)
    order by id limit ${limit + 1}`);
  return toPage(rows, limit, (row) => row.id);
}

/** Changes the settings under the row's lock, and has the new limits sent to Redis. */
export function updateTenant(
  db: Database,
  id: string,
  change: (settings: TenantSettings) => TenantSettings,
): Promise<TenantRow | undefined> {
  return db.transaction(async (tx) => {
    const [current] = await tx.query<TenantRow>(
      sql`select * from tenants where id = ${id} and deleted_at is null for no key update`,
    );
    if (!current) return undefined;
    const [tenant] = await tx.query<TenantRow>(sql`
      with sent as (insert into outbox (tenant_id, kind) select ${id}, unnest(${Kind.options}::text[]))
      update tenants set settings = ${json(change(current.settings))}, version = version + 1
      where id = ${id} returning *`);
    return tenant;
  });
}
