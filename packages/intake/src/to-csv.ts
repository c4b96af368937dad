import { Readable } from "node:stream";

export type Cell = string | number | boolean | null;

// Text that already starts with apostrophes gets one more, so that taking one away is always right.
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
// A semicolon too: it is the separator of Excel in much of Europe.
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;
const CHUNK_CHARACTERS = 64 * 1024;

/** A CSV file that Excel opens with accents intact and no live formula. */
export function toCsv(header: string[], rows: AsyncIterable<Cell[]>): Readable {
  async function* chunks(): AsyncGenerator<string> {
    let chunk = `\uFEFF${line(header)}`;
    for await (const row of rows) {
      chunk += line(row);
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = "";
    }
    yield chunk;
  }
  return Readable.from(chunks(), { objectMode: false });
}

/** Undoes what `toCsv` did to keep a cell from being a formula. */
export function unprotected(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

function line(cells: Cell[]): string {
  return `${cells.map(field).join(",")}\r\n`;
}

function field(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
