import * as z from "zod";

export const Kind = z.enum(["thumbnail", "summary"]);
export type Kind = z.infer<typeof Kind>;

export const UNFINISHED_STATES = ["pending", "running", "retryable", "blocked"] as const;
export const FINAL_STATES = ["succeeded", "rejected", "failed", "cancelled"] as const;

export const ItemState = z.enum([...UNFINISHED_STATES, ...FINAL_STATES]);
export type ItemState = z.infer<typeof ItemState>;

export const BatchStatus = z.enum(["running", "blocked", "succeeded", "failed", "partial", "cancelled"]);
export type BatchStatus = z.infer<typeof BatchStatus>;

export function batchStatus(counts: Record<ItemState, number>): BatchStatus {
  if (counts.pending + counts.running + counts.retryable > 0) return "running";
  if (counts.blocked > 0) return "blocked";
  if (counts.cancelled > 0) return "cancelled";
  if (counts.rejected + counts.failed === 0) return "succeeded";
  return counts.succeeded === 0 ? "failed" : "partial";
}
