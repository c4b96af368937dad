import * as z from "zod";
import { FocalPoint, UploadId } from "./presets.ts";
import { Reason, Warning } from "./reasons.ts";

const ordinal = z.int32().positive();

/**
 * An item before it is recorded. With `reason` it is recorded as `rejected`; otherwise it has
 * exactly one of `url`, `upload` and `text`.
 */
export const Draft = z.object({
  ref: z.string(),
  position: ordinal,
  row: ordinal,
  url: z.string().optional(),
  upload: UploadId.optional(),
  /** The file name that an upload came from, shown as the item's source. */
  name: z.string().optional(),
  text: z.string().optional(),
  focalPoint: FocalPoint.optional(),
  warnings: z.array(Warning).max(20).optional(),
  reason: Reason.optional(),
});
export type Draft = z.infer<typeof Draft>;

/**
 * The media type of an import that a client has already read: JSON Lines, each a draft or
 * `{"skippedRows": n}`. The CLI sends it, since only the CLI can upload the files that a catalogue names.
 */
export const DRAFTS_MEDIA_TYPE = "application/vnd.penstock.drafts+jsonl";

export const DraftLine = z.union([Draft, z.strictObject({ skippedRows: z.int32().nonnegative() })]);
export type DraftLine = z.infer<typeof DraftLine>;
