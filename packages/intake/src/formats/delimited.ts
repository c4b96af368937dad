import type { Limits } from "@penstock/contracts";
import Papa from "papaparse";
import { rowLimit, rowTooLarge } from "../input-error.ts";

/** A row of a table, numbered as a spreadsheet numbers it. */
export interface Row {
  row: number;
  cells: string[];
  problem?: string;
}

const WINDOW = 64 * 1024;
const STRAY_QUOTE = 'has a quote (") that is not closed. Remove it, or double it inside a quoted cell';

/**
 * Cuts text into rows. Where a stray quote would swallow the rows after it, its own line is marked as a
 * problem and reading starts again on the next line.
 */
export class RowCutter {
  readonly #delimiter: string;
  readonly #limits: Limits;
  readonly #padding: RegExp;
  readonly #quotedCell: RegExp;
  #text = "";
  #row = 0;
  /** The number of cells in the last good row. */
  #width = 1;
  /** How much is parsed at once. It shrinks after a bad row and doubles for a long one, so that work stays linear. */
  #window = WINDOW;

  constructor(delimiter: string, limits: Limits) {
    this.#delimiter = delimiter;
    this.#limits = limits;
    this.#padding = new RegExp(`(?:^|[${delimiter}\\n]) +"`);
    this.#quotedCell = new RegExp(`(^|[${delimiter}\\n]) *("[^"]*(?:""[^"]*)*"?)`, "g");
  }

  write(text: string): Row[] {
    this.#text += text;
    const rows: Row[] = [];
    while (this.#text.length > this.#window) {
      const end = this.#text.lastIndexOf("\n", this.#window) + 1;
      this.#cut(end, "more follows", rows);
    }
    return rows;
  }

  end(): Row[] {
    const rows = this.write(this.#text.endsWith("\n") ? "" : "\n");
    while (this.#text !== "") {
      this.#cut(this.#text.length, "at the end", rows);
      for (const row of this.write("")) rows.push(row);
    }
    return rows;
  }

  #cut(end: number, place: "more follows" | "at the end", rows: Row[]): void {
    let text = this.#text.slice(0, end);
    // The parser takes a quote for an opening one only directly after the delimiter.
    if (this.#padding.test(text)) text = text.replace(this.#quotedCell, "$1$2");
    const { used, damage } = this.#parse(text, rows);
    const limit = rowLimit(this.#limits);
    const stray = damage === "stray" || (damage === "unclosed" && place === "at the end");
    let next = used;

    if (stray || (used === 0 && this.#window >= limit && damage && this.#swallowsRows(text))) {
      next = text.indexOf("\n", used) + 1;
      rows.push(this.#lineAlone(text.slice(used, next - 1)));
      this.#window = 2 * (next - used);
    } else if (used > 0) {
      this.#window = Math.min(2 * this.#window, WINDOW);
    } else if (this.#window < limit) {
      this.#window = Math.min(2 * this.#window, limit);
    } else {
      throw rowTooLarge(this.#row + 1, this.#limits);
    }
    this.#text = text.length === end ? this.#text.slice(next) : text.slice(next) + this.#text.slice(end);
  }

  /** Takes rows up to the first damaged one. */
  #parse(text: string, rows: Row[]): { used: number; damage?: "stray" | "unclosed" } {
    const outcome: { used: number; damage?: "stray" | "unclosed" } = { used: 0 };
    const parser: Papa.Parser = new Papa.Parser({
      delimiter: this.#delimiter,
      newline: "\n",
      step: ({ data, errors, meta }: Papa.ParseStepResult<string[][]>) => {
        const cells = data[0] ?? [];
        if (outcome.used === text.length) return;
        const raw = errors.length > 0 ? text.slice(outcome.used, meta.cursor) : "";
        const unclosed = errors.at(-1)?.code === "MissingQuotes";
        if (unclosed && errors.length === 1) outcome.damage = "unclosed";
        else if (raw && this.#swallowsRows(raw)) outcome.damage = "stray";
        else if (unclosed) outcome.damage = "unclosed";
        else if (raw && cells.length !== this.#width) outcome.damage = "stray";
        else if (this.#joinsRows(cells)) outcome.damage = "stray";
        if (outcome.damage) return parser.abort();
        if (cells.length > 1) this.#width = cells.length;
        rows.push({ row: ++this.#row, cells });
        outcome.used = meta.cursor;
      },
    });
    parser.parse(text, 0, false);
    return outcome;
  }

  /** Whether a line after the first could be a row of its own. */
  #swallowsRows(raw: string): boolean {
    const later = raw.split("\n", 20).slice(1);
    return later.some(
      (line) => line !== "" && line.split(this.#delimiter, this.#width).length === this.#width,
    );
  }

  /** Two stray quotes make valid CSV. What gives them away is a cell that holds the URLs of whole rows. */
  #joinsRows(cells: string[]): boolean {
    const column = cells.findIndex((cell) => cell.includes("\n"));
    if (column === -1 || !cells[column]?.includes(this.#delimiter)) return false;
    const lines = cells.join(this.#delimiter).split("\n", 5);
    const parts = lines.map((line) => line.split(this.#delimiter, this.#width + 1));
    const url = parts[0]?.findIndex((cell, index) => index !== column && cell.startsWith("http")) ?? -1;
    return parts.every((part) => part.length === this.#width && part[url]?.startsWith("http"));
  }

  /** `"Best" shirt` is a fine cell. Any other line with a stray quote is a problem. */
  #lineAlone(line: string): Row {
    const cells = line
      .split(this.#delimiter, this.#width + 1)
      .map((cell) => cell.replace(/^"([^"]*)"$/, "$1"));
    const paired = cells.every((cell) => !cell.startsWith('"') || cell.split('"').length % 2 === 1);
    const row = ++this.#row;
    return paired && cells.length === this.#width ? { row, cells } : { row, cells, problem: STRAY_QUOTE };
  }
}
