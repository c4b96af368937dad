import * as z from "zod";
import { Batch } from "./batches.ts";
import { Format } from "./presets.ts";
import { Reason, ReasonCode } from "./reasons.ts";
import { BatchStatus, ItemState, Kind } from "./states.ts";

export const Range = z.enum(["15m", "24h", "7d"]);
export type Range = z.infer<typeof Range>;

/** One step of history, from `at`. */
export const Sample = z.object({
  at: z.iso.datetime(),
  /** The most unfinished items that were seen. Null if no reconciler looked. */
  depth: z.record(Kind, z.int()).nullable(),
  succeeded: z.int(),
  /** Rejected by a worker, or failed. */
  unsuccessful: z.int(),
});
export type Sample = z.infer<typeof Sample>;

export const Backlog = z.object({ pending: z.int(), running: z.int(), retryable: z.int(), blocked: z.int() });
export type Backlog = z.infer<typeof Backlog>;

export const Worker = z.object({
  id: z.string(),
  kind: Kind,
  slots: z.int(),
  busy: z.int(),
  startedAt: z.iso.datetime(),
});
export type Worker = z.infer<typeof Worker>;

export const Overview = z.object({
  /** The server's time, to tell ages by. */
  at: z.iso.datetime(),
  oldest: z
    .object({
      tenant: z.string(),
      id: z.uuid(),
      ref: z.string(),
      state: ItemState,
      reason: Reason.nullable(),
      /** When its batch was accepted or reopened. */
      since: z.iso.datetime(),
    })
    .nullable(),
  backlog: Backlog,
  /** The 20 tenants with most unfinished items. */
  tenants: z.array(Backlog.extend({ tenant: z.string(), since: z.iso.datetime() })),
  stepSeconds: z.int(),
  samples: z.array(Sample),
  /** Counts the batches that are unfinished or ended within the range. */
  statuses: z.record(BatchStatus, z.int()),
  /** Up to 8: the unfinished ones, oldest first, and then those that ended last. */
  batches: z.array(Batch.extend({ tenant: z.string() })),
  /** Null for a tenant's key. */
  workers: z.array(Worker).nullable(),
});
export type Overview = z.infer<typeof Overview>;

export const Outcomes = z.object({
  /** Items that have succeeded or have a reason, most first. */
  reasons: z.array(z.object({ state: ItemState, code: ReasonCode.nullable(), items: z.int() })),
  /** The outputs of succeeded items. An object that two items share counts for both. */
  outputs: z.array(
    z.object({
      variant: z.string(),
      /** Null for items with a focal point, since each point can have a generation of its own. */
      generation: z.string().nullable(),
      requestedWidth: z.int(),
      format: Format,
      outputs: z.int(),
      bytes: z.int(),
    }),
  ),
});
export type Outcomes = z.infer<typeof Outcomes>;

/** `value` is a ref, or the id of an item or a batch. */
export const Match = z.object({
  tenant: z.string(),
  is: z.enum(["ref", "item", "batch"]),
  value: z.string(),
});
export type Match = z.infer<typeof Match>;

/** The setting PENSTOCK_TRACE_URL. */
export const TraceUrl = z
  .url({ protocol: /^https?$/ })
  .includes("{traceId}", "must hold {traceId}, as in http://localhost:16686/trace/{traceId}");

/** Where an item's trace can be seen. Null without PENSTOCK_TRACE_URL, and for a tenant's key. */
export const TraceLink = z.object({ url: z.string().nullable() });
export type TraceLink = z.infer<typeof TraceLink>;
