import stringWidth from "string-width";
import type { Globals } from "../globals.ts";
import { jsonArray, note, printStream } from "./output.ts";
import { oneLine } from "./text.ts";

export interface Column<T> {
  title: string;
  cell(row: T): string;
  right?: boolean;
}

type Rows<T> = AsyncIterable<T> | Iterable<T>;

/** Columns are as wide as the rows seen so far need, so that a list of any length can stream. */
const ROWS_AT_ONCE = 500;
const WIDEST_PADDING = 48;

const widthOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text));

/** Gives a table as text. Without rows it gives nothing, not even the titles. */
export async function* table<T>(columns: Column<NoInfer<T>>[], rows: Rows<T>): AsyncGenerator<string> {
  const widths = columns.map(() => 0);
  const layOut = (lines: string[][]): string => {
    for (const cells of lines) {
      for (const [index, cell] of cells.entries()) {
        widths[index] = Math.min(WIDEST_PADDING, Math.max(widths[index] ?? 0, widthOf(cell)));
      }
    }
    const padded = (cell: string, index: number): string => {
      const padding = " ".repeat(Math.max(0, (widths[index] ?? 0) - widthOf(cell)));
      return columns[index]?.right ? padding + cell : cell + padding;
    };
    return lines.map((cells) => `${cells.map(padded).join("  ").trimEnd()}\n`).join("");
  };

  let lines: string[][] | undefined;
  for await (const row of rows) {
    lines ??= [columns.map(({ title }) => title.toUpperCase())];
    lines.push(columns.map(({ cell }) => oneLine(cell(row))));
    if (lines.length >= ROWS_AT_ONCE) yield layOut(lines.splice(0));
  }
  if (lines) yield layOut(lines);
}

/** A table, or with --json the API's own list shape, holding every page. */
export function printList<T>(
  globals: Globals,
  rows: Rows<T>,
  columns: Column<T>[],
  empty: string,
): Promise<void> {
  async function* text(): AsyncGenerator<string> {
    let any = false;
    for await (const lines of table(columns, rows)) {
      any = true;
      yield lines;
    }
    if (!any) note(empty);
  }
  return printStream(globals.json ? jsonArray('{"data":', rows, ',"next":null}\n') : text());
}
