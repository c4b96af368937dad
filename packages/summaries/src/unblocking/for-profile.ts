import { type AccountColumns, fits, toAccount } from "@penstock/billing";
import { BUILTIN_PROFILE } from "@penstock/contracts";
import { json, type Queryable, type Sql, sql } from "@penstock/postgres";
import { fallbacksOf } from "../profiles/access.ts";
import { blockOf, probesDue } from "../profiles/health.ts";
import { findFallbacks } from "../profiles/offered.ts";
import { type HealthReading, readHealth } from "../profiles/stored-health.ts";
import { type BudgetNeeds, NEEDED_TOKENS, PAGE, unblock, WAITS, worst } from "./needs.ts";

const BATCHES_AT_ONCE = 200;
/** How many blocked tenants get their probes in one look. */
const MOST_ROUNDS = 200;

export interface BatchShortOfProfile extends AccountColumns {
  id: string;
  tenantId: string;
  profile: string;
  pending: number;
  /** Which of WAITS its blocked documents have. */
  waits: number[];
  /** Of the document that has waited longest for its profile or the budget. */
  needsAtFallback: BudgetNeeds | null;
}

const waitingFor = (batchId: Sql, wait: Sql, limit: number): Sql => sql`
  select id, needs, updated_at from items where batch_id = ${batchId} and state = 'blocked' and ${NEEDED_TOKENS} = ${wait}
  order by updated_at limit ${limit}`;

/** The columns `waits` and `needsAtFallback` of the batch `b`. */
export const PROFILE_WAITS: Sql = sql`
  array(select wait from unnest(${Object.values(WAITS)}::int[]) as wait,
    lateral (${waitingFor(sql`b.id`, sql`wait`, 1)}) oldest) as waits,
  (select needs->'atFallback' from (${waitingFor(sql`b.id`, sql`${WAITS.profileOrBudget}`, 1)}) oldest) as needs_at_fallback`;

interface Group {
  batchId: string;
  wait: number;
}

/** Up to `limit` documents of each group, numbered from the one that has waited longest. */
const documentsOf = (groups: Group[], limit: number): Sql => sql`
  select oldest.id, wait, row_number() over (partition by "batchId", wait order by updated_at) as n
  from jsonb_to_recordset(${json(groups)}) as g("batchId" uuid, wait int),
    lateral (${waitingFor(sql`"batchId"`, sql`wait`, limit)}) oldest`;

const groupsOf = ({ id, waits }: BatchShortOfProfile, except?: number): Group[] =>
  waits.filter((wait) => wait !== except).map((wait) => ({ batchId: id, wait }));

/** Probes go to documents that were never refused, spread over the batches. Of the others, one is enough. */
function unblockProbes(db: Queryable, groups: Group[], count: number): Promise<void> {
  const lowest = groups.reduce((least, { wait }) => Math.min(least, wait), 0);
  const limit = lowest <= WAITS.firstTry ? count : 1;
  const best = groups.filter(({ wait }) => wait === lowest);
  return unblock(
    db,
    sql`array(select id from (${documentsOf(best, limit)}) d order by n, random() limit ${limit})`,
  );
}

/** The probes that are due for one block, and the documents of one tenant that may make them. */
interface Round {
  tenantId: string;
  probedAt: number;
  count: number;
  groups: Group[];
}

/** A profile that is down has one round, which goes to the tenant that has waited longest for its turn. */
function offerProbes(
  rounds: Map<string, Round>,
  reading: HealthReading,
  profile: string,
  batch: BatchShortOfProfile,
): void {
  const { tenantId } = batch;
  const health = reading.of({ profile, tenantId });
  const count = probesDue(health, reading.now);
  if (count === 0) return;
  const block = blockOf(health) === health.tenant ? `${profile} ${tenantId}` : profile;
  const probedAt = health.tenant?.probedAt ?? 0;
  const round = rounds.get(block);
  if (round?.tenantId === tenantId) round.groups.push(...groupsOf(batch));
  else if (!round || probedAt < round.probedAt)
    rounds.set(block, { tenantId, probedAt, count, groups: groupsOf(batch) });
}

function fitsAtFallback(batch: BatchShortOfProfile): boolean {
  const { budget, gone } = toAccount(batch);
  return batch.needsAtFallback !== null && fits(budget, gone, worst(batch.needsAtFallback));
}

/**
 * Unblocks the documents whose profile or fallback works, and those that are to probe one that does not.
 * With `probingBatch`, only that batch probes.
 */
export async function unblockForProfiles(
  db: Queryable,
  batches: BatchShortOfProfile[],
  probingBatch: string | undefined,
): Promise<void> {
  if (batches.length === 0) return;
  const fallbacks = await findFallbacks(db);
  const routes = batches.map((batch) => {
    const allowed = [BUILTIN_PROFILE, ...batch.profiles];
    const others = fallbacksOf(batch.profile, allowed, (name) => fallbacks.get(name));
    return { batch, profiles: allowed.includes(batch.profile) ? [batch.profile, ...others] : [] };
  });
  const reading = await readHealth(
    db,
    routes.flatMap(({ batch: { tenantId }, profiles }) => profiles.map((profile) => ({ profile, tenantId }))),
  );

  const free: Group[] = [];
  const rounds = new Map<string, Round>();
  for (const { batch, profiles } of routes) {
    const working = profiles.findIndex(
      (profile) => !blockOf(reading.of({ profile, tenantId: batch.tenantId })),
    );
    // Where the tenant has lost the profile, a worker blocks each document again with that reason.
    if (profiles.length === 0) free.push(...groupsOf(batch, WAITS.permission));
    else if (working === 0 || (working > 0 && fitsAtFallback(batch))) free.push(...groupsOf(batch));
    else if (working > 0) free.push(...groupsOf(batch, WAITS.profileOrBudget));

    // A batch's pending documents make the probes by themselves.
    if (batch.pending > 0 || (probingBatch && batch.id !== probingBatch)) continue;
    for (const profile of working < 0 ? profiles : profiles.slice(0, working))
      offerProbes(rounds, reading, profile, batch);
  }

  for (let start = 0; start < free.length; start += BATCHES_AT_ONCE) {
    const documents = documentsOf(free.slice(start, start + BATCHES_AT_ONCE), PAGE);
    await unblock(db, sql`array(select id from (${documents}) d order by n, wait limit ${PAGE})`);
  }
  const longestWaiting = [...rounds.values()].sort((a, b) => a.probedAt - b.probedAt).slice(0, MOST_ROUNDS);
  for (const { groups, count } of longestWaiting) await unblockProbes(db, groups, count);
}
