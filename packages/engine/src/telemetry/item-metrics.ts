import { Kind, ReasonCode } from "@penstock/contracts";
import { counter, histogram, type Recorder } from "@penstock/service";
import type { Ended } from "../attempts/outcome.ts";
import type { NamedKind } from "../kind.ts";

const KINDS = Kind.options.map((kind) => ({ kind }));
/** Each series starts at zero, or Prometheus would miss the first burst of a reason that it had not seen before. */
const KINDS_AND_REASONS = Kind.options.flatMap((kind) =>
  ReasonCode.options.map((reason) => ({ kind, reason })),
);

const items = (event: string, description: string, known = KINDS): Recorder =>
  counter(`penstock.items.${event}`, description, known);

const EVENTS = {
  accepted: items("accepted", "Items recorded and not rejected at intake"),
  started: items("started", "Attempts started"),
  retried: items("retried", "Attempts started that were not their item's first"),
  succeeded: items("succeeded", "Items that succeeded"),
  retryable: items("retryable", "Attempts that ended in a retry"),
  blocked: items("blocked", "Attempts that left their item blocked"),
  rejected: items("rejected", "Items rejected, at intake or later", KINDS_AND_REASONS),
  failed: items("failed", "Items that failed too often", KINDS_AND_REASONS),
  cancelled: items("cancelled", "Items cancelled"),
};
type ItemEvent = keyof typeof EVENTS;

export const recordStage: Recorder = histogram(
  "penstock.stage.duration.seconds",
  "How long the stages of attempts took; `wait` is the time in the queue",
  [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 120, 600, 3600],
);

export function countItems(
  kind: NamedKind,
  options: object,
  event: ItemEvent,
  count: number,
  reason?: ReasonCode,
): void {
  const why: Record<string, string> = reason ? { reason } : {};
  EVENTS[event](count, { kind: kind.name, ...why });
  kind.countItems?.(options, count, { event, ...why });
}

export function countEnd(kind: NamedKind, options: object, { state, reason }: Ended): void {
  if (state !== "pending" && state !== "running") countItems(kind, options, state, 1, reason?.code);
}
