import { Kind } from "@penstock/contracts";
import sql from "sql-template-tag";
import type { Queryable } from "./database.ts";

interface KindGauges {
  kind: Kind;
  pending: number;
  running: number;
  retryable: number;
  blocked: number;
  /** Items that could start now: pending, or retryable and due. */
  eligible: number;
  /** Zero if none is eligible. */
  oldestEligibleSeconds: number;
  workers: number;
  slots: number;
}

export interface Gauges {
  kinds: KindGauges[];
  blockedProfiles: { profile: string; reason: string }[];
  /** Of the last reconciliation that finished. */
  reconciled: { epochSeconds: number; drift: number } | null;
}

/**
 * Counts come from the unfinished batches. Of items it reads only those that have come back to wait
 * again; the others have waited since their batch was published.
 */
const KINDS = sql`
  with waiting as (
    select kind, pending, running, retryable, blocked, pending + returned.due as eligible,
      least(returned.since, case when pending > returned.pending_again then opened_at end) as since
    from batches b, lateral (
      select count(*) filter (where state = 'pending') as pending_again,
        count(*) filter (where state = 'retryable') as due, min(coalesce(next_attempt_at, updated_at)) as since
      from items where b.pending + b.retryable > 0 and batch_id = b.id
        and state in ('pending', 'retryable') and dispatch > 1 and (state = 'pending' or next_attempt_at <= now())
    ) returned
    where finished_at is null and phase = 'visible'
  )
  select k.kind, depth.*, live.* from unnest(${Kind.options}::text[]) as k(kind), lateral (
    select coalesce(sum(pending), 0) as pending, coalesce(sum(running), 0) as running,
      coalesce(sum(retryable), 0) as retryable, coalesce(sum(blocked), 0) as blocked,
      coalesce(sum(eligible), 0) as eligible,
      greatest(extract(epoch from now() - min(since)), 0) as "oldestEligibleSeconds"
    from waiting where kind = k.kind
  ) depth, lateral (
    select count(*) as workers, coalesce(sum(slots), 0) as slots from workers
    where kind = k.kind and lease_until > now()
  ) live`;

/** The state of the whole installation, from one snapshot. */
export async function readGauges(db: Queryable): Promise<Gauges> {
  const [gauges] = await db.query<Gauges>(sql`
    select (select jsonb_agg(kinds) from (${KINDS}) kinds) as kinds,
      (select coalesce(jsonb_agg(jsonb_build_object('profile', profile, 'reason', reason->>'code')), '[]')
        from profile_blocks) as blocked_profiles,
      (select jsonb_build_object('epochSeconds', extract(epoch from finished_at), 'drift', counts->'remaining')
        from reconciliations where status = 'finished' order by id desc limit 1) as reconciled`);
  return gauges as Gauges;
}
