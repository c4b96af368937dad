import * as z from "zod";
import { checkOptionsOfKind, ReadQuery } from "./batches.ts";
import { Reason, Warning } from "./reasons.ts";
import { Kind } from "./states.ts";

/** Without `kind` or an option that implies one, a file is read as a catalogue if it can be, and otherwise as documents. */
export const PreviewQuery = ReadQuery.extend({ kind: Kind.optional() }).superRefine(checkOptionsOfKind);
export type PreviewQuery = z.infer<typeof PreviewQuery>;

const PreviewRow = z.object({
  row: z.int(),
  ref: z.string(),
  position: z.int(),
  url: z.string().optional(),
  /** Cut to 200 characters. */
  text: z.string().optional(),
  warnings: z.array(Warning).optional(),
  reason: Reason.optional(),
});

/** How a file would be read. The counts cover all of it; each list holds its first 20 rows. */
export const Preview = z.object({
  kind: Kind,
  layout: z.string(),
  counts: z.object({ accepted: z.int(), rejected: z.int(), skippedRows: z.int() }),
  items: z.array(PreviewRow),
  rejected: z.array(PreviewRow),
});
export type Preview = z.infer<typeof Preview>;
