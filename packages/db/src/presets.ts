import type { NamedPreset, Page, PageQuery } from "@penstock/contracts";
import sql from "sql-template-tag";
import type { Queryable } from "./database.ts";
import { toPage } from "./pages.ts";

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
