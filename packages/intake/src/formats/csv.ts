import type { Limits } from "@penstock/contracts";
import type { Entry } from "../reading.ts";
import { type Row, RowCutter } from "./delimited.ts";
import { chooseHeader, HEADER_ROWS, type Header, isBlank, type TableHints, tableEntries } from "./table.ts";
import { textChunks } from "./text.ts";

const DELIMITERS = [",", ";", "\t", "|"];
// Stands in where there is one column, so that a comma in a URL or a sentence cuts nothing.
const NO_DELIMITER = "\x01";
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;

export async function* csvEntries(
  file: string,
  head: string,
  hints: TableHints,
  limits: Limits,
): AsyncGenerator<Entry[]> {
  // Excel hides this line, so rows are numbered from the one after it.
  const [declaration = "", declared = ""] = SEPARATOR_LINE.exec(head) ?? [];
  const sample = head.slice(declaration.length);
  const attempt = (delimiter: string): Dialect => ({
    delimiter,
    header: chooseHeader(sampleRows(sample, delimiter, limits), hints),
  });
  const delimiters = DELIMITERS.includes(declared) ? [declared] : DELIMITERS;
  const { delimiter, header } = [NO_DELIMITER, ...delimiters].map(attempt).reduce(better);

  const cutter = new RowCutter(delimiter, limits);
  let skip = declaration.length;
  yield [{ row: header.row, columns: header.columns, cells: [] }];
  for await (const chunk of textChunks(file)) {
    yield tableEntries(cutter.write(chunk.slice(skip)), header, { delimiter });
    skip = 0;
  }
  yield tableEntries(cutter.end(), header, { delimiter });
}

interface Dialect {
  delimiter: string;
  header: Header;
}

function better(best: Dialect, other: Dialect): Dialect {
  const gain =
    other.header.score - best.header.score || other.header.columns.length - best.header.columns.length;
  return gain > 0 ? other : best;
}

function sampleRows(sample: string, delimiter: string, limits: Limits): Row[] {
  const cutter = new RowCutter(delimiter, limits);
  const lines = sample.split("\n", 20 * HEADER_ROWS).join("\n");
  return [...cutter.write(lines), ...cutter.end()].filter((row) => !isBlank(row)).slice(0, HEADER_ROWS);
}
