import { describeBytes, type Limits } from "@penstock/contracts";
import { tooLarge, unreadable } from "../input-error.ts";
import type { RawRow, Row } from "../reading.ts";
import { rowLimit, rowTooLarge } from "./row-limits.ts";
import { chooseHeader, HEADER_ROWS, type Header, isBlank, type TableHints, tableRows } from "./table.ts";
import { CellText, paddedWidths, SharedStrings, type Sheet, visibleSheets } from "./workbook.ts";
import type { XmlHandler } from "./xml.ts";
import { type OfficeArchive, openArchive } from "./zip.ts";

const MAX_COLUMNS = 16_384;
const LINK_FORMULA = /^(?:_xlfn\.)?(?:HYPERLINK|IMAGE)\("([^"]+)"\s*[,;)]/i;

interface Workbook {
  archive: OfficeArchive;
  strings: SharedStrings;
  widths: number[];
  limits: Limits;
}

/** Reads every visible sheet whose header fits as well as the best one, which leaves out covers and notes. */
export async function* xlsxRows(file: string, hints: TableHints, limits: Limits): AsyncGenerator<Row[]> {
  const archive = await openArchive(file, limits.fileBytes);
  const strings = new SharedStrings();
  try {
    const sheets = await visibleSheets(archive);
    if (sheets.length === 0) {
      throw unreadable(
        "This is a ZIP archive but not an Excel workbook. Unpack it, or save it as XLSX or CSV.",
      );
    }
    await strings.load(archive, limits);
    const workbook: Workbook = { archive, strings, widths: await paddedWidths(archive), limits };
    const tables: { sheet: Sheet; header: Header }[] = [];
    for (const sheet of sheets) {
      const header = chooseHeader(await firstRows(workbook, sheet), hints);
      if (header.columns.length > 0) tables.push({ sheet, header });
    }

    const best = Math.max(...tables.map(({ header }) => header.score));
    const chosen = tables.filter(({ header }) => header.score === best);
    for (const [index, { sheet, header }] of chosen.entries()) {
      yield [header];
      const origin = index > 0 ? { sheet: sheet.name } : {};
      for await (const rows of sheetRows(workbook, sheet)) yield tableRows(rows, header, origin);
    }
  } finally {
    strings.close();
    archive.close();
  }
}

async function firstRows(workbook: Workbook, sheet: Sheet): Promise<RawRow[]> {
  const first: RawRow[] = [];
  for await (const rows of sheetRows(workbook, sheet)) {
    // The start of each cell is enough to recognize a header.
    for (const { number, cells } of rows)
      first.push({ number, cells: cells.map((cell) => cell.slice(0, 2000)) });
    if (first.length >= HEADER_ROWS) break;
  }
  return first.slice(0, HEADER_ROWS);
}

async function* sheetRows(workbook: Workbook, sheet: Sheet): AsyncGenerator<RawRow[]> {
  const { archive, strings, widths, limits } = workbook;
  const cell = new CellText(limits);
  let rows: RawRow[] = [];
  let row: RawRow = { number: 0, cells: [] };
  let attributes: Record<string, string> = {};
  let formula: string | undefined;
  let link: string | undefined;
  let column = -1;
  // Any number of cells can refer to one long shared string, so the total of their text is limited too.
  const characters = { row: 0, chunk: 0, sheet: 0 };

  function endCell(): void {
    const { t: type = "n", s: style } = attributes;
    const raw = cell.take();
    if (raw === "" && !link) return;
    const text = link ?? (type === "s" ? strings.at(Number(raw)) : shown(raw, type, widths[Number(style)]));
    characters.row += text.length;
    characters.chunk += text.length;
    characters.sheet += text.length;
    if (characters.row > rowLimit(limits) || column >= MAX_COLUMNS) throw rowTooLarge(row.number, limits);
    if (characters.sheet > limits.fileBytes || characters.chunk > 2 * rowLimit(limits)) {
      throw tooLarge(
        `The sheet repeats more text than the limit of ${describeBytes(limits.fileBytes)} a file allows. Save it as CSV.`,
      );
    }
    while (row.cells.length < column) row.cells.push("");
    row.cells[column] = text;
  }

  const handler: XmlHandler = {
    open(name, given) {
      cell.open(name);
      if (name === "row") {
        row = { number: /^[1-9]\d{0,8}$/.test(given.r ?? "") ? Number(given.r) : row.number + 1, cells: [] };
        column = -1;
        characters.row = 0;
      } else if (name === "c") {
        attributes = given;
        column = given.r ? columnNumber(given.r) : column + 1;
        link = undefined;
      } else if (name === "f") {
        formula = "";
      }
    },
    text(text) {
      if (formula === undefined) cell.text(text);
      else formula = (formula + text).slice(0, 10_000);
    },
    close(name) {
      cell.close(name);
      if (name === "c") endCell();
      else if (name === "row" && !isBlank(row)) rows.push(row);
      else if (name === "f") link = LINK_FORMULA.exec(formula ?? "")?.[1];
      formula = undefined;
    },
  };
  for await (const _ of archive.walk(sheet.part, handler)) {
    yield rows;
    rows = [];
    characters.chunk = 0;
  }
}

/** Gives a cell as Excel shows it, but a number in full and never as `4.0063E+12`, since it may be an id. */
function shown(raw: string, type: string, width = 0): string {
  if (type === "b") return raw === "1" ? "TRUE" : "FALSE";
  if (type !== "n") return raw;
  const digits = /^\d+$/.test(raw) ? raw : String(Number(Number(raw).toPrecision(15)));
  return /^\d+$/.test(digits) ? digits.padStart(width, "0") : digits;
}

/** `AB12` is column 27. */
function columnNumber(reference: string): number {
  let number = 0;
  for (let index = 0; reference.charCodeAt(index) >= 65; index++) {
    number = number * 26 + (reference.charCodeAt(index) & 31);
  }
  return Math.max(number - 1, 0);
}
