import { type Database, json, type Queryable, type Sql, sql } from "@penstock/postgres";
import {
  afterMending,
  HEALTHY,
  type Health,
  isDown,
  type ProfileHealth,
  type Trouble,
  withoutTenant,
} from "./health.ts";

/** In `provider_health`, the tenant of the row that is about the whole profile. */
export const ALL_TENANTS = "";

export interface HealthKey {
  profile: string;
  tenantId: string;
}

/** A time as the milliseconds that the functions on health take. All of them come from Postgres's clock. */
export const epochMs = (time: Sql): Sql => sql`(extract(epoch from ${time}) * 1000)::float8`;

/** Whether a row that concerns this profile and tenant has the flag set. The table is empty while all is well. */
export const isFlagged = (flag: Sql, profile: Sql, tenantId: Sql): Sql => sql`exists (
  select from provider_health h where h.profile = ${profile} and h.tenant_id in ('', ${tenantId}) and h.${flag})`;

type State = ProfileHealth | Trouble | null;
const nameOf = ({ profile, tenantId }: HealthKey): string => `${profile} ${tenantId}`;

export interface HealthReading {
  now: number;
  of(key: HealthKey): Health;
  set(key: HealthKey, health: Health): void;
}

interface Row extends HealthKey {
  state: State;
}

/** Reads the health of these profiles for these tenants. `changed` gathers what `set` is given. */
export async function readHealth(
  db: Queryable,
  keys: HealthKey[],
  changed: Map<string, Row> = new Map(),
): Promise<HealthReading> {
  const tenantIds = [ALL_TENANTS, ...keys.map((key) => key.tenantId)];
  const [read] = await db.query<{ now: number; rows: Row[] }>(sql`
    select ${epochMs(sql`clock_timestamp()`)} as now, array(
      select jsonb_build_object('profile', profile, 'tenantId', tenant_id, 'state', state) from provider_health
      where profile = any(${[...new Set(keys.map((key) => key.profile))]}) and tenant_id = any(${tenantIds})) as rows`);
  const { now, rows } = read as { now: number; rows: Row[] };
  const states = new Map(rows.map((row) => [nameOf(row), row.state]));

  const of: HealthReading["of"] = ({ profile, tenantId }) => ({
    profile: (states.get(nameOf({ profile, tenantId: ALL_TENANTS })) as ProfileHealth) ?? HEALTHY,
    tenant:
      tenantId === ALL_TENANTS ? null : ((states.get(nameOf({ profile, tenantId })) as Trouble) ?? null),
  });
  function put(row: Row): void {
    states.set(nameOf(row), row.state);
    changed.set(nameOf(row), row);
  }
  return {
    now,
    of,
    set({ profile, tenantId }, health) {
      const before = of({ profile, tenantId });
      if (health.profile !== before.profile) put({ profile, tenantId: ALL_TENANTS, state: health.profile });
      if (health.tenant !== before.tenant) put({ profile, tenantId, state: health.tenant });
    },
  };
}

function withFlags(row: Row): Row & { down: boolean; watched: boolean } {
  if (row.tenantId !== ALL_TENANTS)
    return { ...row, down: isDown(row.state as Trouble | null), watched: true };
  const { trouble, failedAt, answeredAt } = row.state as ProfileHealth;
  return { ...row, down: isDown(trouble), watched: trouble !== null || failedAt > answeredAt };
}

export interface HealthChange<Result = unknown> extends HealthKey {
  apply(health: Health, now: number): [Health, Result];
}

/** Applies the changes in order, and gives their results. It takes one lock of its own, and no other. */
export function changeHealth(db: Database, changes: HealthChange[]): Promise<unknown[]> {
  return db.transaction(async (tx) => {
    tx.send(sql`select pg_advisory_xact_lock(hashtext('penstock provider health'))`);
    const changed = new Map<string, Row>();
    const reading = await readHealth(tx, changes, changed);
    const results = changes.map((change) => {
      const [health, result] = change.apply(reading.of(change), reading.now);
      reading.set(change, health);
      return result;
    });
    if (changed.size === 0) return results;
    tx.send(sql`
      with changed as (
        select * from jsonb_to_recordset(${json([...changed.values()].map(withFlags))})
          as r(profile text, "tenantId" text, down boolean, watched boolean, state jsonb)
      ), ended as (
        delete from provider_health h using changed c
        where c.state is null and h.profile = c.profile and h.tenant_id = c."tenantId"
      )
      insert into provider_health (profile, tenant_id, down, watched, state) select * from changed where state is not null
      on conflict (profile, tenant_id) do update set down = excluded.down, watched = excluded.watched, state = excluded.state`);
    return results;
  });
}

/** Lets whatever is blocked on these profiles probe at once. */
export async function hastenProbes(db: Database, profiles: string[]): Promise<void> {
  const apply: HealthChange["apply"] = (health, now) => [
    health.profile === HEALTHY ? health : afterMending(health, now),
    undefined,
  ];
  await changeHealth(
    db,
    profiles.map((profile) => ({ profile, tenantId: ALL_TENANTS, apply })),
  );
}

export async function eraseHealth(db: Database, tenantId: string): Promise<void> {
  const profiles = await db.query<{ profile: string }>(
    sql`select profile from provider_health where tenant_id = ${ALL_TENANTS}`,
  );
  const apply: HealthChange["apply"] = (health) => [withoutTenant(health, tenantId), undefined];
  await changeHealth(
    db,
    profiles.map(({ profile }) => ({ profile, tenantId, apply })),
  );
}
