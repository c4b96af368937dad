import { randomBytes } from "node:crypto";
import type { Page, PageQuery, TenantSettings, Warning } from "@penstock/contracts";
import { json, prepared, type Queryable, type Sql, sql, toPage } from "@penstock/postgres";
import { unblockItems } from "../batches/unblock.ts";
import type { Engine, Records } from "../kind.ts";
import type { TenantRow } from "../rows.ts";
import { changeSettings, readSettings, type StoredSettings } from "./settings.ts";

/** The tenants `t` that `rest`, the statement's remaining clauses, selects. */
function selectTenants(db: Queryable, rest: Sql): Promise<(Omit<TenantRow, "settings"> & StoredSettings)[]> {
  return db.query(prepared`
    select t.id, secret, created_at, deleted_at, t.settings as first,
      (select settings from later_settings where tenant_id = t.id) as later
    from tenants t ${rest}`);
}

export async function findTenants(db: Queryable, rest: Sql): Promise<TenantRow[]> {
  const rows = await selectTenants(db, rest);
  return rows.map(({ first, later, ...row }) => ({ settings: readSettings({ first, later }), ...row }));
}

/** Finds deleted tenants too. */
export async function findTenant(db: Queryable, id: string): Promise<TenantRow | undefined> {
  return (await findTenants(db, sql`where id = ${id}`))[0];
}

export async function listTenants(
  db: Queryable,
  { cursor, limit }: PageQuery,
  { withDeleted = false } = {},
): Promise<Page<TenantRow>> {
  const page = sql`where id > ${cursor ?? ""} and (${withDeleted} or deleted_at is null) order by id limit ${limit + 1}`;
  return toPage(await findTenants(db, page), limit, (row) => row.id);
}

const saveLater = (id: string, { later }: StoredSettings): Sql => sql`
  insert into later_settings values (${id}, ${json(later)})
  on conflict (tenant_id) do update set settings = excluded.settings`;

/** Undefined if the id is, or ever was, taken. */
export function createTenant(
  { db, kinds }: Records,
  id: string,
  settings: TenantSettings,
): Promise<TenantRow | undefined> {
  const stored = changeSettings({ first: {}, later: null }, settings);
  return db.transaction(async (tx) => {
    const created = await tx.query(sql`
      insert into tenants (id, settings, secret) values (${id}, ${json(stored.first)}, ${randomBytes(32)})
      on conflict do nothing returning 1`);
    if (created.length === 0) return undefined;
    tx.send(saveLater(id, stored));
    for (const kind of Object.values(kinds)) await kind.setUpTenant?.(tx, id);
    return findTenant(tx, id);
  });
}

/** Merges changes into the settings, has the new limits sent to Redis, and unblocks what the settings now allow. */
export async function updateTenant(
  engine: Engine,
  id: string,
  changes: Record<string, unknown>,
): Promise<TenantRow | undefined> {
  const tenant = await engine.db.transaction(async (tx) => {
    // The lock is a statement of its own, so that the read after it sees both tables as the last writer left them.
    tx.send(sql`select from tenants where id = ${id} for no key update`);
    const [current] = await selectTenants(tx, sql`where id = ${id} and deleted_at is null`);
    if (!current) return undefined;
    const stored = changeSettings(current, changes);
    tx.send(sql`update tenants set settings = ${json(stored.first)}, version = version + 1 where id = ${id}`);
    tx.send(saveLater(id, stored));
    tx.send(
      sql`insert into outbox (tenant_id, kind) select ${id}, unnest(${Object.keys(engine.kinds)}::text[])`,
    );
    return findTenant(tx, id);
  });
  if (tenant) await unblockItems(engine, id);
  return tenant;
}

/** What the kinds have to say of a tenant's settings. */
export async function warnOfSettings({ db, kinds }: Records, tenant: TenantRow): Promise<Warning[]> {
  const warnings = await Promise.all(
    Object.values(kinds).map((kind) => kind.warnOfSettings?.(db, tenant) ?? []),
  );
  return warnings.flat();
}
