import {
  type Batch,
  type BatchOptions,
  type Draft,
  type ReasonCode,
  type RequestResult,
  refuse,
} from "@penstock/contracts";
import { isTracing } from "@penstock/service";
import type { Engine } from "../kind.ts";
import type { TenantRow } from "../rows.ts";
import { countItems } from "../telemetry/item-metrics.ts";
import { traceCreation } from "../telemetry/messaging-spans.ts";
import { findBatch } from "./batches.ts";
import {
  appendItems,
  countOutstanding,
  discardBatch,
  type EarlierBatch,
  findEarlierBatch,
  openBatch,
  publishBatch,
  type RequestIdentity,
} from "./loading.ts";
import { hashItems, isOfMaskedItems } from "./masked-identity.ts";
import { tryBlockedNow } from "./unblock.ts";

interface Submission {
  tenant: TenantRow;
  options: BatchOptions & { filename?: string };
  identity: RequestIdentity;
  /** `skippedRows` is read once the pages have been. */
  input: { pages: AsyncIterable<Draft[]> | Iterable<Draft[]>; readonly skippedRows: number };
}

function overCap(most: number, outstanding: number): RequestResult<never> {
  const state =
    outstanding > 0
      ? `has ${outstanding}, and this batch would take it past that`
      : "this batch alone has more: split it";
  const message = `This tenant may have ${most} unfinished items (limits.maxOutstanding), and ${state}.`;
  return refuse("too_many_outstanding", message);
}

function repeatOf(earlier: EarlierBatch, identity: RequestIdentity): RequestResult<string> {
  if (earlier.requestHash === identity.hash) return { ok: true, value: earlier.id };
  return refuse("idempotency_key_reused", "This Idempotency-Key was used for a different request.");
}

/** Writes the items into a hidden batch, and publishes it. The next page is read while the last is written. */
async function load(
  engine: Engine,
  submission: Submission,
  options: object,
  batchId: string,
): Promise<RequestResult<string>> {
  const { tenant, input } = submission;
  const kind = engine.kinds[submission.options.kind];
  const { id: tenantId } = tenant;
  const { maxOutstanding } = tenant.settings.limits;
  const rejected = new Map<ReasonCode, number>();
  // Only content is ever masked.
  const itemsHash = kind.saveContent && hashItems(submission.options);
  let accepted = 0;
  let writing: Promise<void> | undefined;
  for await (const drafts of input.pages) {
    if (drafts.length === 0) continue;
    const startTime = Date.now();
    const items = await kind.toItems(engine.db, tenant, options, drafts);
    itemsHash?.add(items);
    for (const { reason } of items) {
      if (reason) rejected.set(reason.code, (rejected.get(reason.code) ?? 0) + 1);
      else accepted++;
    }
    if (accepted > maxOutstanding) return overCap(maxOutstanding, 0);
    await writing;
    writing = appendItems(engine.db, kind, batchId, items).then((ids) => {
      if (isTracing()) traceCreation({ tenantId, kind: kind.name, batchId }, ids, items, startTime);
    });
    // A failure is thrown at the next `await writing`. Until then Node must not take it for unhandled.
    writing.catch(() => {});
  }
  if (!writing) return refuse("no_items", "There are no items to process.");
  await writing;

  const { skippedRows } = input;
  const identity = { ...submission.identity, hash: itemsHash?.ifMasked() ?? submission.identity.hash };
  const result = await publishBatch(engine, {
    batchId,
    tenantId,
    identity,
    skippedRows,
    accepted,
    maxOutstanding,
  });
  if (result.is === "repeat") return repeatOf(result.earlier, identity);
  if (result.is === "over_cap") return overCap(maxOutstanding, result.outstanding);
  engine.relay.kick();
  countItems(kind, options, "accepted", accepted);
  for (const [code, count] of rejected) countItems(kind, options, "rejected", count, code);
  return { ok: true, value: batchId };
}

/** Gives the id of the new batch, or of an earlier one that the same request made. */
async function record(engine: Engine, submission: Submission): Promise<RequestResult<string>> {
  const { db, kinds, complain } = engine;
  const { tenant, identity } = submission;
  const { kind, filename } = submission.options;
  const { maxOutstanding } = tenant.settings.limits;
  // Counted first, so that if a copy of this very request is what fills the cap, the next line finds its batch.
  const outstanding = await countOutstanding(db, tenant.id);
  const earlier = await findEarlierBatch(db, tenant.id, identity);
  if (earlier && !isOfMaskedItems(earlier.requestHash)) return repeatOf(earlier, identity);
  // If this request has masked items and its batch exists, that shows only once they have been read.
  const mayBeRepeat = earlier || (identity.resume && kinds[kind].saveContent);
  if (!mayBeRepeat && outstanding >= maxOutstanding) return overCap(maxOutstanding, outstanding);

  const options = await kinds[kind].resolveOptions(db, tenant, submission.options);
  if (!options.ok) return options;
  const batchId = await openBatch(db, tenant.id, kind, { filename, ...options.value });
  let loaded: RequestResult<string> | undefined;
  try {
    loaded = await load(engine, submission, options.value, batchId);
    return loaded;
  } finally {
    if (!loaded?.ok || loaded.value !== batchId)
      discardBatch(engine, batchId).catch((error) =>
        complain("could not discard a batch; rescue will", error),
      );
  }
}

/** Records a whole batch or none of it. Its jobs are enqueued after the answer. */
export async function submit(engine: Engine, submission: Submission): Promise<RequestResult<Batch>> {
  const recorded = await record(engine, submission);
  if (!recorded.ok) return recorded;
  const read = async (): Promise<Batch> =>
    (await findBatch(engine, submission.tenant.id, recorded.value)) as Batch;
  const batch = await read();
  await tryBlockedNow(engine, submission.tenant.id, batch);
  return { ok: true, value: batch.counts.blocked > 0 ? await read() : batch };
}
