import { json, type Queryable, sql } from "@penstock/postgres";
import type { Caller } from "../profiles/health.ts";
import { epochMs } from "../profiles/stored-health.ts";

/** What earlier attempts at a document with one profile have left for the next. */
export interface Progress extends Pick<Caller, "firstFailedAt" | "lastFailedAt"> {
  /** How often a prompt was too long. */
  shrink: number;
  /** The model's last answer was cut off, so the next step asks for fewer words. */
  truncated: boolean;
  parts: { plan: string; step: number; text: string }[];
}

export const NO_PROGRESS: Progress = {
  shrink: 0,
  truncated: false,
  firstFailedAt: null,
  lastFailedAt: null,
  parts: [],
};

export function findProgress(db: Queryable, wanted: { id: string; profile: string }[]): Promise<Progress[]> {
  return db.query<Progress>(sql`
    select earlier.*,
      array(select jsonb_build_object('plan', plan, 'step', step, 'text', text) from parts where item_id = wanted.id) as parts
    from rows from (jsonb_to_recordset(${json(wanted)}) as (id uuid, profile text)) with ordinality as wanted(id, profile, n),
    lateral (
      select count(*) filter (where lesson = 'too_long') as shrink,
        ${epochMs(sql`min(failed_at)`)} as first_failed_at, ${epochMs(sql`max(failed_at)`)} as last_failed_at,
        coalesce((array_agg(lesson = 'truncated' order by c.id desc) filter (
          where lesson is not null or outcome in ('measured', 'estimated') and failed_at is null))[1], false) as truncated
      from calls c where item_id = wanted.id and c.profile = wanted.profile
        and round = (select round from items where id = wanted.id)
    ) earlier order by n`);
}
