import { type Account, accountOf, toAccount } from "@penstock/billing";
import { empty, type Queryable, sql } from "@penstock/postgres";
import { type BatchShortOfBudget, unblockWhatFits, waitingForBudget } from "./for-budget.ts";
import { type BatchShortOfProfile, PROFILE_WAITS, unblockForProfiles } from "./for-profile.ts";

/** How many batches have documents unblocked for their budget in one look. */
const MOST_BATCHES = 200;

/**
 * Returns blocked documents to their queue as far as their budgets and profiles now allow, oldest batch first.
 * `probingBatch` is one that a person has asked for again.
 */
export async function unblockDocuments(
  db: Queryable,
  tenantId?: string,
  probingBatch?: string,
): Promise<void> {
  const batches = await db.query<BatchShortOfBudget & BatchShortOfProfile>(sql`
    select b.id, b.tenant_id, b.profile, b.pending, b.pending + b.retryable as waiting, account.*, ${PROFILE_WAITS},
      (select needs from (${waitingForBudget(sql`b.id`, 1)}) smallest) as smallest_need
    from batches b, lateral (${accountOf(sql`b.tenant_id`)}) account
    where b.finished_at is null and b.kind = 'summary' and b.blocked > 0 ${tenantId ? sql`and b.tenant_id = ${tenantId}` : empty}
    order by b.id`);

  const accounts = new Map<string, Account>();
  let lookedInto = 0;
  for (const batch of batches) {
    const account = accounts.get(batch.tenantId) ?? toAccount(batch);
    accounts.set(batch.tenantId, account);
    if (lookedInto < MOST_BATCHES && (await unblockWhatFits(db, batch, account))) lookedInto++;
  }
  const waitingForProfiles = batches.filter((batch) => batch.waits.length > 0);
  await unblockForProfiles(db, waitingForProfiles, probingBatch);
}
