import type { Warning } from "@penstock/contracts";
import { type Queryable, type Sql, sql } from "@penstock/postgres";

/** What a summary worker says of itself in `workers.abilities`: each profile that it has, with its fallback. */
export type OfferedProfiles = Record<string, string | null>;

const LIVE_WORKERS = sql`workers where kind = 'summary' and lease_until > now()`;

/** Whether a live worker has the profile. One of release 0.1.0 does not say what it has, and so may have any. */
export const isOffered = (profile: Sql): Sql =>
  sql`exists (select from ${LIVE_WORKERS} and (abilities is null or abilities ? ${profile}))`;

export async function findFallbacks(db: Queryable): Promise<Map<string, string>> {
  const rows = await db.query<{ key: string; value: string }>(sql`
    select distinct key, value from (select abilities from ${LIVE_WORKERS}) live, jsonb_each_text(abilities)
    where value is not null`);
  return new Map(rows.map(({ key, value }) => [key, value]));
}

export const notOffered = (profile: string): Warning => ({
  code: "profile_unavailable",
  message: `No running summary worker has the profile "${profile}". Its documents wait until PENSTOCK_PROFILES has it.`,
});

export async function warnOfUnoffered(db: Queryable, profiles: string[]): Promise<Warning[]> {
  if (profiles.length === 0) return [];
  const rows = await db.query<{ name: string }>(
    sql`select name from unnest(${profiles}::text[]) as name where not ${isOffered(sql`name`)}`,
  );
  return rows.map(({ name }) => notOffered(name));
}
