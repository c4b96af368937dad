import type { Draft, Kind, Limits, ReadOptions, Warning } from "@penstock/contracts";

/** `path` stands in for `url` where a catalogue names a local file. The CLI uploads it. */
export type FileDraft = Draft & { path?: string };

export interface Rules {
  kind: Kind;
  limits: Limits;
}

export type InputOptions = ReadOptions & Rules & { localPaths?: boolean };

export interface Input {
  /** In input order. A file that is refused throws before the first page. */
  pages: AsyncGenerator<FileDraft[]>;
  /** Known once `pages` is consumed, as is `skippedRows`. */
  readonly layout: string;
  readonly skippedRows: number;
}

/** What reading has found out about a file, beside its drafts. */
export interface FileFacts {
  layout: string;
  skippedRows: number;
}

/** A row of a table, or a record of JSON or XML flattened into one. */
export interface Row {
  number: number;
  /** The same array for as long as the columns stay the same. */
  columns: string[];
  cells: string[];
  /** Why the row cannot be trusted. */
  problem?: string;
  /** What the cells were cut at, in a text file. */
  delimiter?: string;
  /** The record before it was flattened. */
  record?: Record<string, unknown>;
  /** Set on a workbook's later sheets, whose row numbers start again. */
  sheet?: string;
}

/** A draft whose position waits for the rest of its ref's rows. */
export interface Candidate {
  draft: FileDraft;
  /** Lower comes first among one ref's drafts; ties go by file order. Without it, the draft keeps its position. */
  rank?: number;
}

export function warned<T extends Draft>(draft: T, warning: Warning): T {
  draft.warnings = [...(draft.warnings ?? []), warning];
  return draft;
}
