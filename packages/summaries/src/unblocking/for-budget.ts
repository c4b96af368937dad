import { type Account, fits, plus, type Share } from "@penstock/billing";
import { type Queryable, type Sql, sql } from "@penstock/postgres";
import { type BudgetNeeds, NEEDED_TOKENS, PAGE, unblock, worst } from "./needs.ts";

export interface BatchShortOfBudget {
  id: string;
  /** Items that will ask for the budget before any that are unblocked now. */
  waiting: number;
  smallestNeed: BudgetNeeds | null;
}

/** The batch's items that wait for the budget, smallest first. */
export const waitingForBudget = (batchId: Sql, limit: number): Sql => sql`
  select id, needs from items where batch_id = ${batchId} and state = 'blocked' and ${NEEDED_TOKENS} > 0
  order by ${NEEDED_TOKENS} limit ${limit}`;

const likely = (needs: BudgetNeeds, count = 1): Share => ({
  tokens: needs.likelyTokens * count,
  cost: BigInt(needs.likelyCost) * BigInt(count),
});

/**
 * Unblocks the documents that the budget has room for, if those before them spend what they are likely to.
 * Counting worst cases instead would stop the batch again long before the budget is used. False if none can fit.
 */
export async function unblockWhatFits(
  db: Queryable,
  batch: BatchShortOfBudget,
  account: Account,
): Promise<boolean> {
  if (!batch.smallestNeed) return false;
  account.gone = plus(account.gone, likely(batch.smallestNeed, batch.waiting));
  if (!fits(account.budget, account.gone, worst(batch.smallestNeed))) return false;

  const ids: string[] = [];
  for (const { id, needs } of await db.query<{ id: string; needs: BudgetNeeds }>(
    waitingForBudget(sql`${batch.id}`, PAGE),
  )) {
    if (!fits(account.budget, account.gone, worst(needs))) continue;
    account.gone = plus(account.gone, likely(needs));
    ids.push(id);
  }
  await unblock(db, sql`${ids}::uuid[]`);
  return true;
}
