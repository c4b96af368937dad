import type { Range, Sample } from "@penstock/contracts";
import sql, { type Sql } from "sql-template-tag";
import type { Queryable } from "../database.ts";

export const ALL_TENANTS = "";

/** How far back each range goes, and in what steps. Nothing older is kept. */
export const RANGES: Record<Range, { seconds: number; stepSeconds: number }> = {
  "15m": { seconds: 900, stepSeconds: 10 },
  "24h": { seconds: 86_400, stepSeconds: 900 },
  "7d": { seconds: 604_800, stepSeconds: 7200 },
};

export const secondsAgo = (seconds: number | Sql): Sql => sql`(now() - ${seconds} * interval '1 s')`;

/** The start of the step that holds `time`. */
export const stepOf = (time: Sql, stepSeconds: number | Sql): Sql =>
  sql`to_timestamp(floor(extract(epoch from ${time}) / ${stepSeconds}::int) * ${stepSeconds}::int)`;

/** Every step of the range, oldest first. The last is still under way. */
export function listSamples(db: Queryable, tenantId: string | undefined, range: Range): Promise<Sample[]> {
  const { seconds, stepSeconds } = RANGES[range];
  const samplesOf = (id: string): Sql => sql`(
    select * from samples where tenant_id = ${id} and step_seconds = ${stepSeconds})`;
  return db.query<Sample>(sql`
    select at, coalesce(own.succeeded, 0) as succeeded, coalesce(own.unsuccessful, 0) as unsuccessful,
      case when everyone.thumbnails is not null then
        jsonb_build_object('thumbnail', coalesce(own.thumbnails, 0), 'summary', coalesce(own.summaries, 0))
      end as depth
    from generate_series(
      ${stepOf(secondsAgo(seconds - stepSeconds), stepSeconds)}, now(), ${stepSeconds} * interval '1 s'
    ) as at
    left join ${samplesOf(ALL_TENANTS)} everyone using (at)
    left join ${samplesOf(tenantId ?? ALL_TENANTS)} own using (at)
    order by at`);
}
