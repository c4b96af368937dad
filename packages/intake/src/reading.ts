import type { Draft, Kind, Limits, ReadOptions, Warning } from "@penstock/contracts";

/** `path` stands in for `url` where a catalogue names a local file. The CLI uploads it. */
export type FileDraft = Draft & { path?: string };

export interface Rules {
  kind: Kind;
  limits: Limits;
}

/** `tenantId` says whose turn at the document reader the file takes. */
export type InputOptions = ReadOptions & Rules & { localPaths?: boolean; tenantId?: string };

/** The facts are known once `pages` has been read to its end. */
export interface Input extends Readonly<FileFacts> {
  /** The drafts in input order. A file that is refused throws before the first page. */
  pages: AsyncGenerator<FileDraft[]>;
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
  /** The separator between the cells, if the row is from a text file. */
  delimiter?: string;
  /** The record before it was flattened. */
  record?: Record<string, unknown>;
  /** Set on a workbook's later sheets, whose row numbers start again. */
  sheet?: string;
}

/** A table's row before its header is known. It is numbered as a spreadsheet numbers it. */
export type RawRow = Pick<Row, "number" | "cells" | "problem">;

/** A draft that gets its position once all the rows with its ref have been read. */
export interface Candidate {
  draft: FileDraft;
  /** Lower comes first among one ref's drafts; ties go by file order. Without it, the draft keeps its position. */
  rank?: number;
}

export function warned<T extends Draft>(draft: T, warning: Warning): T {
  draft.warnings = [...(draft.warnings ?? []), warning];
  return draft;
}
