import type { Batch, BatchOptions, Draft, ReasonCode } from "@penstock/contracts";
import {
  appendItems,
  countOutstanding,
  discardBatch,
  type EarlierBatch,
  findBatch,
  findEarlierBatch,
  type NewBatch,
  openBatch,
  publishBatch,
  type RequestIdentity,
  type TenantRow,
  tryBlockedNow,
} from "@penstock/db";
import { countItems, traceCreation } from "@penstock/lifecycle";
import { isTracing } from "@penstock/service";
import { resolveBatchOptions } from "./batch-options.ts";
import { ApiError, found } from "./http/problems.ts";
import type { Ingest } from "./ingest.ts";
import { toNewItems } from "./new-items.ts";

interface Submission {
  tenant: TenantRow;
  options: BatchOptions & { filename?: string };
  identity: RequestIdentity;
  /** `skippedRows` is read once the pages have been. */
  input: { pages: AsyncIterable<Draft[]> | Iterable<Draft[]>; readonly skippedRows: number };
}

function overCap(most: number, outstanding: number): ApiError {
  const state =
    outstanding > 0
      ? `has ${outstanding}, and this batch would take it past that`
      : "this batch alone has more: split it";
  return new ApiError(
    429,
    "too_many_outstanding",
    `This tenant may have ${most} unfinished items (limits.maxOutstanding), and ${state}.`,
  );
}

function repeatOf(earlier: EarlierBatch, identity: RequestIdentity): string {
  if (earlier.requestHash === identity.hash) return earlier.id;
  throw new ApiError(422, "idempotency_key_reused", "This Idempotency-Key was used for a different request.");
}

interface Tally {
  accepted: number;
  rejected: Map<ReasonCode, number>;
}

/** Writes the items. The next page is read while the last is written. */
async function load(
  { db }: Ingest,
  { tenant, input }: Submission,
  batch: NewBatch,
  batchId: string,
): Promise<Tally> {
  const { maxOutstanding } = tenant.settings.limits;
  const tally: Tally = { accepted: 0, rejected: new Map() };
  let writing: Promise<void> | undefined;
  for await (const drafts of input.pages) {
    if (drafts.length === 0) continue;
    const startTime = Date.now();
    const items = await toNewItems(db, tenant, batch.profile, drafts);
    for (const { reason } of items) {
      if (reason) tally.rejected.set(reason.code, (tally.rejected.get(reason.code) ?? 0) + 1);
      else tally.accepted++;
    }
    if (tally.accepted > maxOutstanding) throw overCap(maxOutstanding, 0);
    await writing;
    writing = appendItems(db, batchId, items).then((ids) => {
      if (isTracing()) traceCreation({ ...batch, batchId }, ids, items, startTime);
    });
    // Its failure is met at the next await; until then it must not count as unhandled.
    writing.catch(() => {});
  }
  if (!writing) throw new ApiError(422, "no_items", "There are no items to process.");
  await writing;
  return tally;
}

async function record(ingest: Ingest, submission: Submission): Promise<string> {
  const { db, relay, complain } = ingest;
  const { tenant, identity } = submission;
  const { maxOutstanding } = tenant.settings.limits;
  // Counted first: if a twin of this request is what fills the cap, the next line finds it.
  const outstanding = await countOutstanding(db, tenant.id);
  const earlier = await findEarlierBatch(db, tenant.id, identity);
  if (earlier) return repeatOf(earlier, identity);
  if (outstanding >= maxOutstanding) throw overCap(maxOutstanding, outstanding);

  const batch = await resolveBatchOptions(db, tenant, submission.options);
  const batchId = await openBatch(db, batch);
  let published = false;
  try {
    const { accepted, rejected } = await load(ingest, submission, batch, batchId);
    const { skippedRows } = submission.input;
    const result = await publishBatch(db, {
      batchId,
      tenantId: tenant.id,
      identity,
      skippedRows,
      accepted,
      maxOutstanding,
    });
    if (result.is === "repeat") return repeatOf(result.earlier, identity);
    if (result.is === "over_cap") throw overCap(maxOutstanding, result.outstanding);
    published = true;
    relay.kick();
    countItems(batch, "accepted", accepted);
    for (const [code, count] of rejected) countItems(batch, "rejected", count, code);
    return batchId;
  } finally {
    if (!published)
      discardBatch(db, batchId).catch((error: unknown) =>
        complain("could not discard a batch; rescue will", error),
      );
  }
}

/** Records a whole batch or none of it. Its jobs are enqueued after the answer. */
export async function submit(ingest: Ingest, submission: Submission): Promise<Batch> {
  const { db, relay } = ingest;
  const tenantId = submission.tenant.id;
  const id = await record(ingest, submission);
  const batch = found(await findBatch(db, tenantId, id), "batch");
  if (batch.counts.blocked === 0) return batch;
  // A request that comes again for a blocked batch is most likely from someone who has mended the cause.
  await tryBlockedNow(db, tenantId, batch).finally(relay.kick);
  return found(await findBatch(db, tenantId, id), "batch");
}
