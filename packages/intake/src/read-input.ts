import { catalogueInterpreter } from "./catalogues/catalogue.ts";
import { newDraft, withTextResult } from "./checks.ts";
import { documentText } from "./documents/document.ts";
import { type FileFormat, fileFormat, isDocumentName } from "./file-kinds.ts";
import { csvRows } from "./formats/csv.ts";
import type { TableHints } from "./formats/table.ts";
import { unreadable } from "./input-error.ts";
import { type Interpreter, interpret, tableHints } from "./interpret.ts";
import { pagedInput } from "./paging/pages.ts";
import type { Input, InputOptions, Row } from "./reading.ts";

/** Reads a catalogue, a ticket export or a document. */
export function readInput(file: string, options: InputOptions): Input {
  return pagedInput(file, options.limits, async function* (facts) {
    const found = await fileFormat(file);
    if (await isDocument(file, found, options)) {
      facts.layout = "document";
      const { filename = "", limits } = options;
      const text = await documentText(file, filename, found, options);
      yield [{ draft: withTextResult(newDraft(filename, 1), text, limits) }];
      return;
    }
    const interpreter = await interpreterFor(options);
    const rows = await rowsOf(file, found, tableHints(interpreter), options);
    yield* interpret(rows, interpreter, options, facts);
  });
}

/** The ticket reader is loaded on demand, because its HTML library is slow to load. */
async function interpreterFor(options: InputOptions): Promise<Interpreter> {
  if (options.kind === "thumbnail") return catalogueInterpreter(options);
  return (await import("./tickets/tickets.ts")).ticketInterpreter(options);
}

async function isDocument(file: string, found: FileFormat, options: InputOptions): Promise<boolean> {
  if (options.kind !== "summary") return false;
  const name = options.filename ?? "";
  if (/\.txt$/i.test(name)) return !(await isTabbedExport(found.head, options));
  if (isDocumentName(name) || found.format === "pdf" || found.format === "html") return true;
  if (found.format !== "zip" || /\.xls[xm]$/i.test(name)) return false;
  return (await (await import("file-type")).fileTypeFromFile(file))?.ext === "docx";
}

/** Excel gives tab-separated tables the extension .txt. */
async function isTabbedExport(head: string, options: InputOptions): Promise<boolean> {
  const cells = (head.split("\n", 1)[0] ?? "").split("\t");
  // A header scores one point for a column of text, and one each for an id and a subject.
  return cells.length > 1 && tableHints(await interpreterFor(options)).score(cells) >= 2;
}

async function rowsOf(
  file: string,
  found: FileFormat,
  hints: TableHints,
  { limits }: InputOptions,
): Promise<AsyncIterable<Row[]>> {
  switch (found.format) {
    case "text":
      return csvRows(file, found.head, hints, limits);
    case "json":
      return (await import("./formats/json.ts")).jsonRows(file, found.head, limits);
    case "xml":
      return (await import("./formats/feed.ts")).feedRows(file, limits);
    case "zip":
      return (await import("./formats/xlsx.ts")).xlsxRows(file, hints, limits);
    default:
      throw unreadable(
        `This is ${found.description}, which cannot be read as a table. Save or export it as CSV, XLSX or JSON.`,
      );
  }
}
