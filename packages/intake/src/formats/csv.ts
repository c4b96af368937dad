import type { Limits } from "@penstock/contracts";
import type { RawRow, Row } from "../reading.ts";
import { RowCutter } from "./delimited.ts";
import { chooseHeader, HEADER_ROWS, type Header, isBlank, type TableHints, tableRows } from "./table.ts";
import { textChunks } from "./text.ts";

const DELIMITERS = [",", ";", "\t", "|"];
// A file with one column is parsed with this separator, so that a comma in a URL or a sentence cuts nothing.
const NO_DELIMITER = "\x01";
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;

interface Dialect {
  delimiter: string;
  header: Header;
}

/** Reads a CSV or TSV file. It tries each separator on the first rows, and takes the one that gives the best header. */
export async function* csvRows(
  file: string,
  head: string,
  hints: TableHints,
  limits: Limits,
): AsyncGenerator<Row[]> {
  // Excel hides this line, so rows are numbered from the one after it.
  const [declaration = "", declared = ""] = SEPARATOR_LINE.exec(head) ?? [];
  const sample = head.slice(declaration.length);
  const dialectOf = (delimiter: string): Dialect => ({
    delimiter,
    header: chooseHeader(sampleRows(sample, delimiter, limits), hints),
  });
  const delimiters = DELIMITERS.includes(declared) ? [declared] : DELIMITERS;
  const { delimiter, header } = [NO_DELIMITER, ...delimiters].map(dialectOf).reduce(better);

  const cutter = new RowCutter(delimiter, limits);
  let skip = declaration.length;
  yield [header];
  for await (const chunk of textChunks(file)) {
    for (const rows of cutter.write(chunk.slice(skip))) yield tableRows(rows, header, { delimiter });
    skip = 0;
  }
  for (const rows of cutter.end()) yield tableRows(rows, header, { delimiter });
}

function better(best: Dialect, other: Dialect): Dialect {
  const gain =
    other.header.score - best.header.score || other.header.columns.length - best.header.columns.length;
  return gain > 0 ? other : best;
}

function sampleRows(sample: string, delimiter: string, limits: Limits): RawRow[] {
  const cutter = new RowCutter(delimiter, limits);
  const lines = sample.split("\n", 20 * HEADER_ROWS).join("\n");
  const rows = [...cutter.write(lines), ...cutter.end()].flat();
  return rows.filter((row) => !isBlank(row)).slice(0, HEADER_ROWS);
}
