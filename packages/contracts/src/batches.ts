import * as z from "zod";
import { NO_TOKENS, Usage } from "./money/usage.ts";
import { type FocalPoint, Name } from "./presets.ts";
import { Warning } from "./reasons.ts";
import { BatchStatus, Kind } from "./states.ts";

export const Counts = z.object({
  requested: z.int(),
  accepted: z.int(),
  pending: z.int(),
  running: z.int(),
  retryable: z.int(),
  blocked: z.int(),
  succeeded: z.int(),
  rejected: z.int(),
  failed: z.int(),
  cancelled: z.int(),
});
export type Counts = z.infer<typeof Counts>;

export const Batch = z.object({
  id: z.uuid(),
  kind: Kind,
  status: BatchStatus,
  /** The file that was imported, if any. */
  filename: z.string().nullable(),
  preset: z.string().nullable(),
  profile: z.string().nullable(),
  createdAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
  oldestUnfinishedAt: z.iso.datetime().nullable(),
  skippedRows: z.int(),
  counts: Counts,
  usage: Usage,
  warnings: z.array(Warning),
});
export type Batch = z.infer<typeof Batch>;

/** What a batch shows in the fields that its kind has no use for. */
export const BLANK_BATCH_FIELDS = {
  preset: null,
  profile: null,
  usage: { ...NO_TOKENS, costUsd: "0" },
  warnings: [],
};

/** How a batch's items are to be processed. */
export const BatchOptions = z.object({
  kind: Kind,
  preset: Name.optional(),
  profile: Name.optional(),
  instructions: z.string().max(4000).optional(),
});
export type BatchOptions = z.infer<typeof BatchOptions>;

/** The options that only one kind has a use for. */
const KIND_OF_OPTION: Record<string, Kind> = {
  preset: "thumbnail",
  urlColumn: "thumbnail",
  baseUrl: "thumbnail",
  profile: "summary",
  instructions: "summary",
  textColumn: "summary",
  privateNotes: "summary",
};

type SomeOptions = { kind?: Kind | undefined } & Record<string, unknown>;

const kindsOfOptions = (options: SomeOptions): [string, Kind][] =>
  Object.entries(KIND_OF_OPTION).filter(([name]) => options[name] !== undefined);

/** The kind that the options state, or else the one that they are meant for. */
export function kindOf(options: SomeOptions): Kind | undefined {
  return options.kind ?? kindsOfOptions(options)[0]?.[1];
}

/** Refuses each option that the kind would ignore. */
export function checkOptionsOfKind(options: SomeOptions, context: z.RefinementCtx): void {
  const kind = kindOf(options);
  for (const [name, own] of kindsOfOptions(options)) {
    const message = `only a ${own} batch takes this, and this is a ${kind} batch`;
    if (own !== kind) context.addIssue({ code: "custom", path: [name], message });
  }
}

/** Items are checked one by one, later: a bad item is a `rejected` item and not a bad request. */
export const BatchRequest = BatchOptions.extend({ items: z.array(z.unknown()) })
  .strict()
  .superRefine(checkOptionsOfKind);

export type ItemRequest = { ref: string } & (
  | { url: string; focalPoint?: FocalPoint }
  | { upload: string; focalPoint?: FocalPoint }
  | { text: string }
);
export type BatchRequest = BatchOptions & { items: ItemRequest[] };

/** How to read a user's file. */
export const ReadOptions = z.object({
  filename: z.string().max(255).optional(),
  idColumn: z.string().optional(),
  urlColumn: z.string().optional(),
  textColumn: z.string().optional(),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  /** Keeps a help desk's internal notes, with a label. By default they are left out. */
  privateNotes: z.boolean().optional(),
});
export type ReadOptions = z.infer<typeof ReadOptions>;

/** The same options in a query string, where a boolean is text. */
export const ReadQuery = ReadOptions.extend({ privateNotes: z.stringbool().optional() });

/** The query of `POST /v1/imports`. With `resume`, an unfinished batch made from the same request is returned. */
export const ImportQuery = BatchOptions.extend(ReadQuery.shape)
  .extend({ resume: z.stringbool().default(false) })
  .superRefine(checkOptionsOfKind);
export type ImportQuery = BatchOptions & ReadOptions & { resume?: boolean };

export const RetryRequest = z.strictObject({
  states: z
    .array(z.enum(["failed", "rejected", "cancelled"]))
    .min(1)
    .default(["failed"]),
});
export type RetryRequest = z.input<typeof RetryRequest>;
