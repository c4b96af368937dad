import { type Engine, startGauges } from "@penstock/engine";
import { sql } from "@penstock/postgres";
import type { Duty } from "@penstock/service";
import { ALL_TENANTS, epochMs } from "./stored-health.ts";

interface Blocks {
  profile: string;
  reason: string;
  /** A tenant is blocked, and the provider has answered nobody since. */
  whole: boolean;
  tenants: number;
}

// If a block's probe is long overdue, no document waits for it any more, and nobody needs to hear of it.
const BLOCKS = sql`
  with waited_for as (
    select profile, state from provider_health
    where tenant_id <> ${ALL_TENANTS} and down
      and (state->'nextProbeAt')::float8 > ${epochMs(sql`now() - interval '5 min'`)}
  )
  select profile, state->'trouble'->'reason'->>'code' as reason, true as whole, 0 as tenants from provider_health
  where tenant_id = ${ALL_TENANTS} and state->'trouble' <> 'null' and case when down
    then (state->'trouble'->'nextProbeAt')::float8 > ${epochMs(sql`now() - interval '5 min'`)}
    else profile in (select profile from waited_for) end
  union all
  select profile, state->'reason'->>'code', false, count(*) from waited_for group by 1, 2`;

export function startHealthGauges(engine: Engine): Duty {
  return startGauges(engine, () => engine.db.query<Blocks>(BLOCKS), [
    [
      "profile.blocked",
      "1 for each profile whose provider answers nobody",
      (rows) => rows.filter((row) => row.whole).map(({ profile, reason }) => [1, { profile, reason }]),
    ],
    [
      "profile.blocked_tenants",
      "Tenants whose documents a profile's provider fails",
      (rows) =>
        rows
          .filter((row) => !row.whole)
          .map(({ profile, reason, tenants }) => [tenants, { profile, reason }]),
    ],
  ]);
}
