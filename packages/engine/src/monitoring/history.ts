import type { Range, Sample } from "@penstock/contracts";
import { type Queryable, type Sql, secondsAgo, sql } from "@penstock/postgres";

/** The tenant id under which the sum of all tenants is stored. */
export const ALL_TENANTS = "";

/** How far back each range goes, and in what steps. Nothing older is kept. */
export const RANGES: Record<Range, { seconds: number; stepSeconds: number }> = {
  "15m": { seconds: 900, stepSeconds: 10 },
  "24h": { seconds: 86_400, stepSeconds: 900 },
  "7d": { seconds: 604_800, stepSeconds: 7200 },
};

/** The start of the step that holds `time`. */
export const stepOf = (time: Sql, stepSeconds: number | Sql): Sql =>
  sql`to_timestamp(floor(extract(epoch from ${time}) / ${stepSeconds}::int) * ${stepSeconds}::int)`;

/** Every step of the range, oldest first. The last is still under way. */
export function listSamples(db: Queryable, tenantId: string | undefined, range: Range): Promise<Sample[]> {
  const { seconds, stepSeconds } = RANGES[range];
  const ofTenant = (id: string): Sql =>
    sql`tenant_id = ${id} and step_seconds = ${stepSeconds} and at = step`;
  const own = ofTenant(tenantId ?? ALL_TENANTS);
  // An idle tenant has no depths. Those of all tenants show whether a reconciler looked at all.
  return db.query<Sample>(sql`
    select step as at, coalesce(succeeded, 0) as succeeded, coalesce(unsuccessful, 0) as unsuccessful, (
      select jsonb_object_agg(kind, coalesce((select items from depths where ${own} and kind = looked.kind), 0))
      from depths looked where ${ofTenant(ALL_TENANTS)}
    ) as depth
    from generate_series(
      ${stepOf(secondsAgo(seconds - stepSeconds), stepSeconds)}, now(), ${stepSeconds} * interval '1 s'
    ) as step left join samples on ${own} order by step`);
}
