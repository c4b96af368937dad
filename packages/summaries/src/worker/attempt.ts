import type { RunningAttempt } from "@penstock/engine";
import type { SummaryOptions } from "../kind.ts";

/** `text` is null once it has expired. */
export type DocumentColumns = { input: { contentHash: string }; text: string | null };
export type DocumentAttempt = RunningAttempt<SummaryOptions, DocumentColumns>;
