import { DEFAULT_PRESET, Kind, type Preset, ReasonCode } from "@penstock/contracts";
import { counter, histogram, type Recorder } from "@penstock/service";
import type { Ended } from "./handler.ts";

const KINDS = Kind.options.map((kind) => ({ kind }));
/** A burst of rejections often has a reason that was not seen before, and must not be lost in a first sample. */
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

const variantEvents = counter(
  "penstock.variant.events",
  "The item counters again, once for each variant of an item's preset",
);

export const recordStage: Recorder = histogram(
  "penstock.stage.duration.seconds",
  "How long the stages of attempts took; `wait` is the time in the queue",
  [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 120, 600, 3600],
);

/** Tenants name their own variants, so only the default preset's are labels. */
export function variantLabel(name: string): string {
  return Object.hasOwn(DEFAULT_PRESET.variants, name) ? name : "custom";
}

interface Counted {
  kind: Kind;
  variants?: Preset["variants"] | null;
}

export function countItems(
  { kind, variants }: Counted,
  event: ItemEvent,
  count: number,
  reason?: ReasonCode,
): void {
  const why = reason ? { reason } : {};
  EVENTS[event](count, { kind, ...why });
  for (const name of Object.keys(variants ?? {}))
    variantEvents(count, { variant: variantLabel(name), event, ...why });
}

export function countEnd(item: Counted, { state, reason }: Ended): void {
  if (state !== "pending" && state !== "running") countItems(item, state, 1, reason?.code);
}
