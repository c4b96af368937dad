import * as z from "zod";
import { Usage } from "./money/usage.ts";
import { FocalPoint, Format } from "./presets.ts";
import { Reason, Warning } from "./reasons.ts";
import { ItemState, Kind } from "./states.ts";

export const Output = z.object({
  variant: z.string(),
  format: Format,
  /** The width that the preset asked for; `width` and `height` are the real pixels. */
  requestedWidth: z.int(),
  width: z.int(),
  height: z.int(),
  bytes: z.int(),
  generation: z.string(),
  key: z.string(),
  url: z.string(),
  /** The SHA-256 of its bytes, in hex. Only given where `?checksums=true` asks for it. */
  checksum: z.string().optional(),
});
export type Output = z.infer<typeof Output>;

/** A step of an attempt, in milliseconds from the attempt's start. */
export const Stage = z.object({ name: z.string(), startMs: z.number(), durationMs: z.number() });
export type Stage = z.infer<typeof Stage>;

/** Runs `work` as a named stage of the current attempt. */
export type StageTimer = <T>(name: string, work: () => Promise<T>) => Promise<T>;

export const Attempt = z.object({
  attempt: z.int(),
  worker: z.string(),
  startedAt: z.iso.datetime(),
  endedAt: z.iso.datetime().nullable(),
  /** The state that the attempt left the item in, or `running`. */
  state: ItemState,
  reason: Reason.nullable(),
  stages: z.array(Stage),
});
export type Attempt = z.infer<typeof Attempt>;

export const Transition = z.object({
  at: z.iso.datetime(),
  attempt: z.int(),
  state: ItemState,
  reason: Reason.nullable(),
});
export type Transition = z.infer<typeof Transition>;

/** What items of every kind have. */
const ItemBasics = z.object({
  id: z.uuid(),
  batchId: z.uuid(),
  kind: Kind,
  ref: z.string(),
  position: z.int(),
  row: z.int(),
  state: ItemState,
  attempt: z.int(),
  failures: z.int(),
  nextAttemptAt: z.iso.datetime().nullable(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
  traceId: z.string(),
  reason: Reason.nullable(),
  warnings: z.array(Warning),
});
export type ItemBasics = z.infer<typeof ItemBasics>;

export const Item = ItemBasics.extend({
  // Thumbnails
  /** The URL, or an upload's file name, or `upload:ID`. */
  source: z.string().nullable().optional(),
  focalPoint: FocalPoint.optional(),
  srcset: z.record(z.string(), z.partialRecord(Format, z.string())).optional(),
  thumbhash: z.string().nullable().optional(),
  color: z.string().nullable().optional(),
  outputs: z.array(Output).optional(),

  // Summaries
  summary: z.string().nullable().optional(),
  usage: Usage.optional(),
});
export type Item = z.infer<typeof Item>;

export const ItemWithHistory = Item.extend({ attempts: z.array(Attempt), transitions: z.array(Transition) });
export type ItemWithHistory = z.infer<typeof ItemWithHistory>;
