import {
  type Account,
  type AccountColumns,
  accountOf,
  fits,
  plus,
  type Share,
  toAccount,
} from "@penstock/billing";
import { lockedItems } from "@penstock/engine";
import { empty, type Queryable, type Sql, sql } from "@penstock/postgres";

const PAGE = 2000;
/** How many batches have documents unblocked in one look. */
const MOST_BATCHES = 200;
const NEEDED_TOKENS = sql`(needs->>'tokens')::bigint`;

/** A blocked document's hold, and the smaller amount that it is likely to spend. Zero when its profile is blocked. */
export interface Needs {
  tokens: number;
  cost: string;
  likelyTokens: number;
  likelyCost: string;
}

interface BlockedBatch extends AccountColumns {
  id: string;
  tenantId: string;
  profile: string;
  /** Items that will ask for the budget before any that are unblocked now. */
  waiting: number;
  /** Null if the profile is not blocked. */
  probeDue: boolean | null;
  smallestNeed: Needs | null;
  waitsForProfile: boolean;
}

/** The batch's items that wait for their profile, longest waiting first. */
const waitingForProfile = (batchIds: string[], limit: number): Sql => sql`array(
  select oldest.id from unnest(${batchIds}::uuid[]) as batch(id), lateral (
    select id, updated_at from items where batch_id = batch.id and state = 'blocked' and ${NEEDED_TOKENS} = 0
    order by updated_at limit ${limit}
  ) oldest order by updated_at limit ${limit})`;

/** The batch's items that wait for the budget, smallest first. */
const waitingForBudget = (batchId: Sql, limit: number): Sql => sql`
  select id, needs from items where batch_id = ${batchId} and state = 'blocked' and ${NEEDED_TOKENS} > 0
  order by ${NEEDED_TOKENS} limit ${limit}`;

async function unblock(db: Queryable, ids: Sql): Promise<void> {
  await db.query(sql`
    update items set state = 'pending', reason = null, needs = null, dispatch = dispatch + 1, updated_at = now()
    where state = 'blocked' and ${lockedItems(ids)}`);
}

const worst = (needs: Needs): Share => ({ tokens: needs.tokens, cost: BigInt(needs.cost) });
const likely = (needs: Needs, count = 1): Share => ({
  tokens: needs.likelyTokens * count,
  cost: BigInt(needs.likelyCost) * BigInt(count),
});

/**
 * Unblocks the documents that the budget has room for, if those before them spend what they are likely to.
 * Counting worst cases instead would stop the batch again long before the budget is used. False if none can fit.
 */
async function unblockWhatFits(db: Queryable, batch: BlockedBatch, account: Account): Promise<boolean> {
  if (!batch.smallestNeed) return false;
  account.gone = plus(account.gone, likely(batch.smallestNeed, batch.waiting));
  if (!fits(account.budget, account.gone, worst(batch.smallestNeed))) return false;

  const ids: string[] = [];
  for (const { id, needs } of await db.query<{ id: string; needs: Needs }>(
    waitingForBudget(sql`${batch.id}`, PAGE),
  )) {
    if (!fits(account.budget, account.gone, worst(needs))) continue;
    account.gone = plus(account.gone, likely(needs));
    ids.push(id);
  }
  await unblock(db, sql`${ids}::uuid[]`);
  return true;
}

/** Returns blocked documents to their queue as far as their budgets and profiles now allow, oldest batch first. */
export async function unblockDocuments(db: Queryable, tenantId?: string): Promise<void> {
  const batches = await db.query<BlockedBatch>(sql`
    select b.id, b.tenant_id, b.profile, b.pending + b.retryable as waiting,
      p.probe_at <= now() as probe_due, account.*,
      (select needs from (${waitingForBudget(sql`b.id`, 1)}) smallest) as smallest_need,
      (select true from items where batch_id = b.id and state = 'blocked' and ${NEEDED_TOKENS} = 0 limit 1)
        is not null as waits_for_profile
    from batches b left join profile_blocks p using (profile), lateral (${accountOf(sql`b.tenant_id`)}) account
    where b.finished_at is null and b.kind = 'summary' and b.blocked > 0 ${tenantId ? sql`and b.tenant_id = ${tenantId}` : empty}
    order by b.id`);

  const accounts = new Map<string, Account>();
  const mended: string[] = [];
  const toProbe = new Map<string, string[]>();
  let lookedInto = 0;
  for (const batch of batches) {
    const account = accounts.get(batch.tenantId) ?? toAccount(batch);
    accounts.set(batch.tenantId, account);
    if (lookedInto < MOST_BATCHES && (await unblockWhatFits(db, batch, account))) lookedInto++;
    if (!batch.waitsForProfile) continue;
    if (batch.probeDue === null) mended.push(batch.id);
    if (batch.probeDue && !toProbe.get(batch.profile)?.push(batch.id)) toProbe.set(batch.profile, [batch.id]);
  }
  for (let start = 0; start < mended.length; start += MOST_BATCHES) {
    await unblock(db, waitingForProfile(mended.slice(start, start + MOST_BATCHES), PAGE));
  }
  for (const batchIds of toProbe.values()) await unblock(db, waitingForProfile(batchIds, 1));
}
