import { type NamedPreset, type Page, type PageQuery, type RequestResult, refuse } from "@penstock/contracts";
import type { TenantRow } from "@penstock/engine";
import { type Queryable, sql, toPage } from "@penstock/postgres";
import { findMissingUploads } from "./uploads.ts";

export async function findPreset(
  db: Queryable,
  tenantId: string,
  name: string,
): Promise<NamedPreset | undefined> {
  const [preset] = await db.query<NamedPreset>(
    sql`select name, variants from presets where tenant_id = ${tenantId} and name = ${name}`,
  );
  return preset;
}

export async function listPresets(
  db: Queryable,
  tenantId: string,
  { cursor, limit }: PageQuery,
): Promise<Page<NamedPreset>> {
  const rows = await db.query<NamedPreset>(sql`
    select name, variants from presets where tenant_id = ${tenantId} and name > ${cursor ?? ""}
    order by name limit ${limit + 1}`);
  return toPage(rows, limit, (row) => row.name);
}

export async function putPreset(
  db: Queryable,
  tenantId: string,
  { name, variants }: NamedPreset,
): Promise<void> {
  await db.query(sql`
    insert into presets (tenant_id, name, variants) values (${tenantId}, ${name}, ${JSON.stringify(variants)}::json)
    on conflict (tenant_id, name) do update set variants = excluded.variants, updated_at = now()`);
}

/** Saves a preset if the tenant has uploaded its watermarks. */
export async function savePreset(
  db: Queryable,
  tenant: TenantRow,
  preset: NamedPreset,
): Promise<RequestResult<NamedPreset>> {
  const watermarks = Object.values(preset.variants).flatMap((variant) => variant.watermark?.upload ?? []);
  const [missing] = await findMissingUploads(db, tenant, watermarks);
  if (missing) return refuse("upload_not_found", `The watermark ${missing} has not been uploaded.`);
  await putPreset(db, tenant.id, preset);
  return { ok: true, value: preset };
}
