import type { Reason } from "@penstock/contracts";
import { json, type Sql, sql } from "@penstock/postgres";

// What follows `update items set`, for the changes that a person asks for.

export const CANCELLED: Reason = { code: "cancelled", message: "Cancelled on request." };

/** A running item is only flagged; its worker, or rescue, finishes it. */
export const CANCEL: Sql = sql`
  cancelling = true, next_attempt_at = null, needs = null, updated_at = now(),
  state = case when state = 'running' then state else 'cancelled' end,
  reason = case when state = 'running' then reason else ${json(CANCELLED)} end`;

/** Makes a final item pending again, in a new round. */
export const reopening = (reason: Reason): Sql => sql`
  state = 'pending', reason = ${json(reason)}, round = round + 1, dispatch = dispatch + 1, failures = 0, losses = 0,
  cancelling = false, rate_limited_since = null, updated_at = now()`;
