import type { Limits } from "@penstock/contracts";
import Papa from "papaparse";
import type { RawRow } from "../reading.ts";
import { holdsMoreThan, rowLimit, rowTooLarge } from "./row-limits.ts";

const WINDOW = 64 * 1024;
const MAX_MARKS = 1_000_000;
const STRAY_QUOTE = 'has a quote (") that is not closed. Remove it, or double it inside a quoted cell';

interface Progress {
  rows: RawRow[];
  /** The characters that those rows took. */
  used: number;
  /** Why parsing stopped. A cell that is unclosed so far may close in text that is yet to come. */
  damage?: "stray" | "unclosed";
}

/**
 * Cuts text into rows. Where a stray quote would swallow the rows after it, its own line is marked as a
 * problem and reading starts again on the next line.
 */
export class RowCutter {
  readonly #delimiter: string;
  readonly #limits: Limits;
  readonly #padding: RegExp;
  readonly #quotedCell: RegExp;
  readonly #marks: RegExp;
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
    this.#marks = new RegExp(`[${delimiter}"]`, "g");
  }

  *write(text: string): Generator<RawRow[]> {
    this.#text += text;
    while (this.#text.length > this.#window) yield this.#cut();
  }

  *end(): Generator<RawRow[]> {
    if (!this.#text.endsWith("\n")) this.#text += "\n";
    while (this.#text !== "") yield this.#cut();
  }

  #cut(): RawRow[] {
    const isLast = this.#text.length <= this.#window;
    const end = this.#text.lastIndexOf("\n", this.#window) + 1;
    let text = this.#text.slice(0, end);
    const isDense = holdsMoreThan(MAX_MARKS, this.#marks, text);
    // The parser takes a quote for an opening one only directly after the delimiter.
    if (!isDense && this.#padding.test(text)) text = text.replace(this.#quotedCell, "$1$2");
    const { rows, used, damage }: Progress = isDense ? { rows: [], used: 0 } : this.#parse(text);
    const overgrown = used === 0 && (isDense || this.#window >= rowLimit(this.#limits));
    let next = used;

    const swallowsRows = overgrown && text.indexOf("\n") < WINDOW && this.#rowsAfterFirstLine(text) > 0.5;
    if (damage === "stray" || (damage && isLast) || swallowsRows) {
      next = text.indexOf("\n", used) + 1;
      rows.push(this.#lineAlone(text.slice(used, next - 1)));
      this.#window = Math.min(2 * (next - used), WINDOW);
    } else if (overgrown) {
      throw rowTooLarge(this.#row + 1, this.#limits);
    } else {
      this.#window = Math.min(2 * this.#window, used > 0 ? WINDOW : rowLimit(this.#limits));
    }
    this.#text = text.length === end ? this.#text.slice(next) : text.slice(next) + this.#text.slice(end);
    return rows;
  }

  /** Takes rows up to the first damaged one. */
  #parse(text: string): Progress {
    const progress: Progress = { rows: [], used: 0 };
    const parser: Papa.Parser = new Papa.Parser({
      delimiter: this.#delimiter,
      newline: "\n",
      fastMode: false,
      step: ({ data, errors, meta }: Papa.ParseStepResult<string[][]>) => {
        const cells = data[0] ?? [];
        if (progress.used >= Math.min(text.length, WINDOW)) return parser.abort();
        progress.damage = this.#damage(cells, errors, text.slice(progress.used, meta.cursor));
        if (progress.damage) return parser.abort();
        if (cells.length > 1) this.#width = cells.length;
        progress.rows.push({ number: ++this.#row, cells });
        progress.used = meta.cursor;
      },
    });
    parser.parse(text, 0, false);
    return progress;
  }

  /** Quotes that someone forgot to double do no harm if the row keeps its width and swallows no other. */
  #damage(cells: string[], errors: Papa.ParseError[], raw: string): Progress["damage"] {
    if (errors.length === 0) return this.#joinsRows(cells, raw) ? "stray" : undefined;
    if (errors[0]?.code === "InvalidQuotes" && this.#rowsAfterFirstLine(raw) > 0) return "stray";
    if (errors.at(-1)?.code === "MissingQuotes") return "unclosed";
    const isOneLine = raw.indexOf("\n") === raw.length - 1;
    return cells.length === this.#width || (isOneLine && this.#row === 0) ? undefined : "stray";
  }

  /** The share of the next few lines that could be rows of their own. */
  #rowsAfterFirstLine(raw: string): number {
    const lines = raw
      .split("\n", 20)
      .slice(1)
      .filter((line) => line !== "");
    const rows = lines.filter((line) => {
      const cells = line.replace(/"[^"]*"/g, "").split(this.#delimiter, this.#width + 1);
      // Prose has a space after its commas.
      return cells.length >= this.#width && (cells.length === this.#width || !cells[1]?.startsWith(" "));
    });
    return rows.length / Math.max(lines.length, 1);
  }

  /** Two stray quotes make valid CSV that joins several rows. We notice when each line has a URL in the same column. */
  #joinsRows(cells: string[], raw: string): boolean {
    if (raw.indexOf("\n") === raw.length - 1 || cells.length !== this.#width) return false;
    const lines = raw
      .trimEnd()
      .split("\n", 5)
      .map((line) => line.split(this.#delimiter, this.#width + 1));
    const url = lines[0]?.findIndex((cell) => cell.startsWith("http")) ?? -1;
    return (
      lines.length > 1 && lines.every((line) => line.length === this.#width && line[url]?.startsWith("http"))
    );
  }

  /** Reads one line as a row. A cell such as `"Best" shirt` is accepted; any other stray quote marks the row as bad. */
  #lineAlone(line: string): RawRow {
    const cells = line
      .split(this.#delimiter, this.#width + 1)
      .map((cell) => cell.replace(/^"([^"]*)"$/, "$1"));
    const paired = cells.every((cell) => !cell.startsWith('"') || /^"[^"]+"[^"]/.test(cell));
    const number = ++this.#row;
    return paired && cells.length === this.#width
      ? { number, cells }
      : { number, cells, problem: STRAY_QUOTE };
  }
}
