import type { RawRow, Row } from "../reading.ts";
import { unprotected } from "../to-csv.ts";
import { BARE_STRING } from "./records.ts";

/** An interpreter's help in finding a table's header. */
export interface TableHints {
  /** How well a row would serve as the header. 0: not at all. */
  score(cells: string[]): number;
  /** Whether a line could be an item on its own, in a list with no header. */
  isBareItem(text: string): boolean;
}

/** A row without cells. Items start on the row after it. */
export type Header = Row & { score: number };

/** How far down a header is looked for. */
export const HEADER_ROWS = 50;

// A table that was copied from a chat has a Markdown fence above and below it.
const FENCE = /^```\w*$/;
const HOLDS_URL = /^\s*(?:https?:)?\/\/\S/i;

export function isBlank(row: RawRow): boolean {
  return row.cells.every((cell) => cell.trim() === "" || FENCE.test(cell));
}

export function chooseHeader(rows: RawRow[], hints: TableHints): Header {
  const header = findHeader(rows, hints);
  return header.score > 0 ? header : (bareListHeader(rows, hints) ?? header);
}

/**
 * Takes the earliest of the rows that fit best, and so skips titles. If none fits, it takes the widest
 * row with a score of 0, so that the refusal can list its columns.
 */
function findHeader(rows: RawRow[], hints: TableHints): Header {
  let best: Header = { number: 0, columns: [], cells: [], score: 0 };
  for (const row of rows) {
    const columns = row.cells.map((cell) => cell.trim());
    // A row of data cannot take over from a header because one of its cells reads "image".
    if (best.score > 0 && columns.some((cell) => HOLDS_URL.test(cell))) break;
    const fit = row.problem ? 0 : hints.score(columns);
    const wider = filled(columns) > filled(best.columns) && (best.score === 0 || filled(best.columns) === 1);
    if (
      fit > best.score ||
      (fit === best.score && wider && (fit === 0 || columns.length > best.columns.length))
    ) {
      best = { number: row.number, columns, cells: [], score: fit };
    }
  }
  return best;
}

/** Makes up a header if the rows are a list with one URL or file name on each line. */
function bareListHeader(rows: RawRow[], hints: TableHints): Header | undefined {
  const first = rows.find(
    (row) => /[/.]/.test(row.cells[0] ?? "") && !/^\s*#|^[^/.]* /.test(row.cells[0] ?? ""),
  );
  const list = rows.filter((row) => first && row.number >= first.number);
  const sources = list.filter((row) => hints.isBareItem(row.cells[0] ?? "") && filled(row.cells) === 1);
  if (!first || sources.length * 2 < list.length) return undefined;
  return { number: first.number - 1, columns: [BARE_STRING], cells: [], score: 0.5 };
}

export function tableRows(
  rawRows: RawRow[],
  header: Header,
  { delimiter, sheet }: Pick<Row, "delimiter" | "sheet">,
): Row[] {
  const { columns } = header;
  const rows: Row[] = [];
  for (const raw of rawRows) {
    if (raw.number <= header.number || isBlank(raw)) continue;
    // Files that were joined end to end repeat their header.
    if (columns.every((name, index) => raw.cells[index]?.trim() === name)) continue;
    const cells = raw.cells.map(cellText);
    rows.push({ number: raw.number, columns, cells, problem: raw.problem, delimiter, sheet });
  }
  return rows;
}

function cellText(cell: string): string {
  // ="00123" is how exports keep Excel from dropping zeros.
  return cell.startsWith('="') ? cell.replace(/^="([^"]*)"$/, "$1") : unprotected(cell);
}

function filled(cells: string[]): number {
  return cells.filter((cell) => cell.trim() !== "").length;
}
