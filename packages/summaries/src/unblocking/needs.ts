import type { Share } from "@penstock/billing";
import { lockedItems } from "@penstock/engine";
import { type Queryable, type Sql, sql } from "@penstock/postgres";

/** What a document that waits for the budget needs: its hold, and the smaller amount that it is likely to spend. */
export interface BudgetNeeds {
  tokens: number;
  cost: string;
  likelyTokens: number;
  likelyCost: string;
}

/**
 * What a document waits for if not for the budget. These take the place of `tokens` in its needs, because the index of
 * blocked items sorts by that; probes go to the lowest first. Release 0.1.0 writes 0, and leaves the others alone.
 */
export const WAITS = {
  /** Its tenant may not use its profile. */
  permission: -4,
  /** Its profile is down, and has never failed it. */
  firstTry: -3,
  /** Its profile is down, and its hold at the fallback's prices does not fit the budget. */
  profileOrBudget: -2,
  /** Its profile is down, and has failed it. */
  anotherTry: -1,
  unstated: 0,
} as const;

export interface ProfileNeeds {
  tokens: (typeof WAITS)[keyof typeof WAITS];
  atFallback?: object;
}

export const NEEDED_TOKENS: Sql = sql`(needs->>'tokens')::bigint`;
/** How many of a batch's documents are unblocked in one look. */
export const PAGE = 2000;

export const worst = (needs: BudgetNeeds): Share => ({ tokens: needs.tokens, cost: BigInt(needs.cost) });

export async function unblock(db: Queryable, ids: Sql): Promise<void> {
  await db.query(sql`
    update items set state = 'pending', reason = null, needs = null, dispatch = dispatch + 1, updated_at = now()
    where state = 'blocked' and ${lockedItems(ids)}`);
}
