import type { ItemState, Reason, Stage } from "@penstock/contracts";
import { json, prepared, type Queryable, type Sql, sql } from "@penstock/postgres";
import { CANCELLED } from "../items/state-changes.ts";

/** What decides an item's next state, besides the outcome of its attempt. */
export interface AttemptCounts {
  id: string;
  attempt: number;
  failures: number;
  losses: number;
  /** Since the item was first rate limited. */
  rateLimitedMs: number | null;
}

export const ATTEMPT_COUNTS = sql`
  i.id, i.attempt, i.failures, i.losses,
  (extract(epoch from now() - i.rate_limited_since) * 1000)::bigint as rate_limited_ms`;

export interface RunningItem extends AttemptCounts {
  tenantId: string;
  batchId: string;
  ref: string;
  round: number;
  /** How long it had been able to start. */
  waitedMs: number;
}

export interface Start {
  id: string;
  dispatch: number;
}

/**
 * Starts the next attempt of each item whose job is still the current one; a stale job gives undefined.
 * Repeating it, after an answer was lost, gives the same attempts. `columns` are read from the item `i` as well.
 */
export async function startAttempts(
  db: Queryable,
  workerId: string,
  starts: Start[],
  columns: Sql,
): Promise<(RunningItem | undefined)[]> {
  const ids = starts.map((start) => start.id);
  const rows = await db.query<RunningItem & { dispatch: number }>(prepared`
    with locked as materialized (
      select id, dispatch, state, worker_id, coalesce(next_attempt_at, updated_at) as eligible_at
      from items where id = any(${ids}) order by id for no key update
    )
    update items i set state = 'running', attempt = i.attempt + (locked.state <> 'running')::int, worker_id = ${workerId},
      reason = null, next_attempt_at = null, updated_at = now()
    from locked join unnest(${ids}::uuid[], ${starts.map((start) => start.dispatch)}::int[]) as job(id, dispatch) using (id, dispatch)
    where i.id = locked.id and i.id = any(${ids})
      and (locked.state in ('pending', 'retryable') or locked.state = 'running' and locked.worker_id = ${workerId})
    returning ${ATTEMPT_COUNTS}, i.dispatch, i.tenant_id, i.batch_id, i.ref, i.round, ${columns},
      greatest(extract(epoch from now() - eligible_at) * 1000, 0)::float8 as waited_ms`);
  const started = new Map(rows.map((row) => [`${row.id}.${row.dispatch}`, row]));
  return starts.map((start) => started.get(`${start.id}.${start.dispatch}`));
}

export interface Finish {
  id: string;
  attempt: number;
  state: Exclude<ItemState, "pending" | "running" | "cancelled">;
  failures: number;
  losses: number;
  reason?: Reason;
  /** Until the next attempt. */
  delayMs?: number;
  rateLimited?: boolean;
  /** What a blocked item waits for, in its kind's own terms. */
  needs?: object;
  /** The name that items with the same content share. It is stored in the column `image`. */
  contentName?: string;
  result?: object;
  stages?: Stage[];
}

/**
 * Ends attempts, and gives each item's new state, or undefined if the attempt is no longer the current one.
 * An item that was asked to cancel is cancelled, unless its attempt has succeeded or rejected it.
 */
export async function finishAttempts(db: Queryable, finishes: Finish[]): Promise<(ItemState | undefined)[]> {
  const ids = finishes.map((finish) => finish.id);
  const rows = await db.query<{ id: string; attempt: number; state: ItemState }>(prepared`
    with locked as materialized (
      select id, attempt, state = 'running' as running, cancelling from items where id = any(${ids}) order by id for no key update
    ), finish as (
      select f.*, case when cancelling and f.state not in ('succeeded', 'rejected') then 'cancelled' else f.state end as next
      from jsonb_to_recordset(${json(finishes)}) as f(id uuid, attempt int, state text, failures int, losses int, reason jsonb,
        "delayMs" float8, "rateLimited" boolean, needs jsonb, "contentName" text, result jsonb, stages jsonb)
      join locked using (id, attempt) where running
    )
    update items i set state = next, failures = f.failures, losses = f.losses, stages = f.stages, updated_at = now(),
      reason = case when next = 'cancelled' then ${json(CANCELLED)} else f.reason end,
      dispatch = i.dispatch + (next = 'retryable')::int,
      next_attempt_at = case when next = 'retryable' then now() + "delayMs" * interval '1 ms' end,
      rate_limited_since = coalesce(i.rate_limited_since, case when "rateLimited" then now() end),
      needs = case when next = 'blocked' then f.needs end,
      image = coalesce(f."contentName", i.image), result = coalesce(f.result, i.result)
    from finish f where i.id = f.id and i.id = any(${ids})
    returning i.id, i.attempt, i.state`);
  const states = new Map(rows.map((row) => [`${row.id}.${row.attempt}`, row.state]));
  return finishes.map((finish) => states.get(`${finish.id}.${finish.attempt}`));
}
