import * as z from "zod";
import { ItemState } from "../states.ts";
import { Budget } from "../tenants.ts";
import { Prices, Usage } from "./usage.ts";

/** A calendar month in UTC. */
export const Month = z.string().regex(/^[1-9]\d{3}-(0[1-9]|1[0-2])$/, "write it as YYYY-MM");

/** `open` is in flight; `released` was `unknown` until the operator gave its hold back. */
export const CallOutcome = z.enum(["open", "measured", "estimated", "unbilled", "unknown", "released"]);
export type CallOutcome = z.infer<typeof CallOutcome>;

/** A share of a budget. */
export const Amount = z.object({ tokens: z.int(), costUsd: z.string() });
export type Amount = z.infer<typeof Amount>;

export const Call = z.object({
  id: z.uuid(),
  at: z.iso.datetime(),
  tenant: z.string(),
  batchId: z.uuid(),
  itemId: z.uuid(),
  attempt: z.int(),
  profile: z.string(),
  model: z.string(),
  requestId: z.string().nullable(),
  outcome: CallOutcome,
  hold: Amount,
  usage: Usage,
  releaseReason: z.string().nullable(),
});
export type Call = z.infer<typeof Call>;

export const ReleaseRequest = z.strictObject({ reason: z.string().trim().min(1).max(500) });

export const Entry = z.object({
  id: z.string(),
  at: z.iso.datetime(),
  itemId: z.uuid(),
  batchId: z.uuid(),
  ref: z.string(),
  contentHash: z.string().nullable(),
  state: ItemState,
  profile: z.string(),
  model: z.string().nullable(),
  prices: Prices.partial(),
  basis: z.enum(["measured", "estimated", "reused", "none"]),
  /** The item whose summary was reused. */
  reusedFrom: z.uuid().nullable(),
  usage: Usage,
  calls: z.array(
    Call.pick({ id: true, profile: true, model: true, requestId: true, outcome: true, usage: true }).extend({
      month: Month,
      prices: Prices,
    }),
  ),
});
export type Entry = z.infer<typeof Entry>;

export const LedgerFilter = z.object({
  batch: z.uuid().optional(),
  month: Month.optional(),
  ref: z.string().optional(),
});
export type LedgerFilter = z.infer<typeof LedgerFilter>;

const Subtotal = z.object({ documents: z.int(), usage: Usage });

/**
 * `usage` is the bill: the month's entries. `spent` is what the budget sees: the month's calls.
 * spent = usage - carriedIn + carriedOut + notEntered.
 */
export const Statement = Subtotal.extend({
  tenant: z.string(),
  month: Month,
  budget: Budget,
  spent: Amount,
  held: Amount,
  unknown: Amount,
  /** Spent in an earlier month, entered in this one. */
  carriedIn: Amount,
  /** Spent in this month, entered in a later one. */
  carriedOut: Amount,
  /** Spent on documents that are not finished, or on calls that were answered after their entry was written. */
  notEntered: Amount,
  days: z.array(Subtotal.extend({ day: z.iso.date() })),
  /** The 100 batches that used most. */
  batches: z.array(Subtotal.extend({ batchId: z.uuid() })),
});
export type Statement = z.infer<typeof Statement>;
