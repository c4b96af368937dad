import * as z from "zod";
import { Reason } from "./reasons.ts";

const option = z.boolean().default(false);

export const ReconcileOptions = z.strictObject({
  /** Report, and change nothing. */
  dryRun: option,
  /** Read every object and compare its checksum. */
  deep: option,
  /** Delete orphans that are past the grace period. */
  prune: option,
  /** Take a store that has no marker as this database's, and fill it. */
  rebuild: option,
});
export type ReconcileOptions = z.infer<typeof ReconcileOptions>;

export const ReconcileRequest = ReconcileOptions.refine(
  ({ prune, rebuild }) => !(prune && rebuild),
  "rebuild cannot prune: see what the new store holds first",
);
export type ReconcileRequest = z.input<typeof ReconcileRequest>;

export const DriftCounts = z.object({
  /** Objects that the store should hold. */
  expected: z.int(),
  missing: z.int(),
  damaged: z.int(),
  orphaned: z.int(),
  /** Items reopened for repair: one per image. */
  requeued: z.int(),
  /** Orphans, and lost objects that newer items have replaced, that were pruned. */
  deleted: z.int(),
  /** Missing and damaged objects that are whole again. */
  restored: z.int(),
  /** What the ledger audit found. */
  discrepancies: z.int(),
  /** The drift that is left: objects not restored, orphans not deleted, and discrepancies. */
  remaining: z.int(),
});
export type DriftCounts = z.infer<typeof DriftCounts>;

export const Finding = z.object({
  kind: z.enum(["missing", "damaged", "orphaned", "discrepancy"]),
  /** `reported`: left as it is. `repairing`: its item has not finished. `lost`: it could not be restored. */
  outcome: z.enum(["reported", "repairing", "restored", "lost", "deleted"]),
  /** Null for a discrepancy. */
  key: z.string().nullable(),
  tenantId: z.string().nullable(),
  itemId: z.uuid().nullable(),
  ref: z.string().nullable(),
  /** Why it is lost. */
  reason: Reason.nullable(),
  message: z.string(),
});
export type Finding = z.infer<typeof Finding>;

/** What a tenant's retention policy deleted or, in a dry run, would delete. */
export const Expiry = z.object({
  tenantId: z.string(),
  owner: z.string().nullable(),
  reason: z.string().nullable(),
  texts: z.int(),
  summaries: z.int(),
  uploads: z.int(),
  outputs: z.int(),
});
export type Expiry = z.infer<typeof Expiry>;

export const NOTHING_EXPIRED = { texts: 0, summaries: 0, uploads: 0, outputs: 0 };
export type ExpiredCounts = Partial<typeof NOTHING_EXPIRED>;

export const ReconcileError = z.object({
  code: z.enum(["store_unmarked", "store_foreign", "storage_unavailable", "interrupted", "internal_error"]),
  message: z.string(),
});
export type ReconcileError = z.infer<typeof ReconcileError>;

/** A report keeps this many findings of each kind, and this many expiries. Its counts are exact. */
export const MAX_FINDINGS = 1000;

export const Reconciliation = z.object({
  id: z.uuid(),
  /** `running` from the request on; `startedAt` is null until a reconciler takes it. */
  status: z.enum(["running", "finished", "failed"]),
  trigger: z.enum(["schedule", "request"]),
  ...ReconcileOptions.shape,
  createdAt: z.iso.datetime(),
  startedAt: z.iso.datetime().nullable(),
  finishedAt: z.iso.datetime().nullable(),
  error: ReconcileError.nullable(),
  counts: DriftCounts,
  findings: z.array(Finding),
  retention: z.array(Expiry),
});
export type Reconciliation = z.infer<typeof Reconciliation>;

export const NO_DRIFT: DriftCounts = {
  expected: 0,
  missing: 0,
  damaged: 0,
  orphaned: 0,
  requeued: 0,
  deleted: 0,
  restored: 0,
  discrepancies: 0,
  remaining: 0,
};

/** A list shows this many of each report's findings and expiries. */
export const LISTED_FINDINGS = 20;
