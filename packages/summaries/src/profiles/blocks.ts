import type { Reason } from "@penstock/contracts";
import { type Engine, startGauges } from "@penstock/engine";
import { json, type Queryable, type Sql, sql } from "@penstock/postgres";
import type { Duty } from "@penstock/service";

/** Every probe is a call and an attempt on record, so a long block is probed less often. */
const nextProbe = (probeMs: number): Sql =>
  sql`now() + least(${probeMs} * interval '1 ms' + (now() - b.since) / 20, greatest(${probeMs}, 20000) * interval '1 ms')`;

export async function blockProfile(
  db: Queryable,
  profile: string,
  itemId: string,
  reason: Reason,
  probeMs: number,
): Promise<void> {
  await db.query(sql`
    insert into profile_blocks as b (profile, reason, item_id, probe_at)
    values (${profile}, ${json(reason)}, ${itemId}, now() + ${probeMs} * interval '1 ms')
    on conflict (profile) do update
    set reason = excluded.reason, probe_at = ${nextProbe(probeMs)},
      confirmed = b.confirmed or b.item_id <> excluded.item_id`);
}

/** True for the one caller that may try the blocked profile now. */
export async function claimProbe(db: Queryable, profile: string, probeMs: number): Promise<boolean> {
  const rows = await db.query(sql`
    update profile_blocks b set probe_at = ${nextProbe(probeMs)} where profile = ${profile} and probe_at <= now() returning 1`);
  return rows.length > 0;
}

/** True for the one caller that ended the block. */
export async function clearProfileBlock(db: Queryable, profile: string): Promise<boolean> {
  return (await db.query(sql`delete from profile_blocks where profile = ${profile} returning 1`)).length > 0;
}

export async function hastenProbe(db: Queryable, profile: string): Promise<void> {
  await db.query(sql`update profile_blocks set probe_at = now() where profile = ${profile}`);
}

export function startBlockGauge(engine: Engine): Duty {
  const blocks = sql`select profile, reason->>'code' as reason from profile_blocks`;
  return startGauges(engine, () => engine.db.query<Record<string, string>>(blocks), [
    [
      "profile.blocked",
      "1 for each profile whose provider refuses calls",
      (rows) => rows.map((labels) => [1, labels]),
    ],
  ]);
}
