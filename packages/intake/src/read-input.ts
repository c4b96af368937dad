import { catalogueInterpreter } from "./catalogues/catalogue.ts";
import { documentDraft } from "./documents/document.ts";
import { type FileFormat, fileFormat, isDocumentName } from "./file-kinds.ts";
import { csvRows } from "./formats/csv.ts";
import type { TableHints } from "./formats/table.ts";
import { InputError } from "./input-error.ts";
import { interpret, tableHints } from "./interpret.ts";
import { pagedInput } from "./pages.ts";
import type { Input, InputOptions, Row } from "./reading.ts";
import { ticketInterpreter } from "./tickets/tickets.ts";

/** Reads a catalogue, a ticket export or a document. */
export function readInput(file: string, options: InputOptions): Input {
  return pagedInput(file, options.limits, async function* (facts) {
    const found = await fileFormat(file);
    if (await isDocument(file, found, options)) {
      facts.layout = "document";
      yield [{ draft: await documentDraft(file, options.filename ?? "", found, options.limits) }];
      return;
    }
    const interpreter =
      options.kind === "thumbnail"
        ? catalogueInterpreter(options)
        : ticketInterpreter(options, (await import("./formats/html-text.ts")).htmlToText);
    yield* interpret(
      await rowsOf(file, found, tableHints(interpreter), options),
      interpreter,
      options,
      facts,
    );
  });
}

async function isDocument(file: string, found: FileFormat, options: InputOptions): Promise<boolean> {
  if (options.kind !== "summary") return false;
  const name = options.filename ?? "";
  if (/\.txt$/i.test(name)) return !isTabbedExport(found.head, options);
  if (isDocumentName(name) || found.format === "pdf" || found.format === "html") return true;
  if (found.format !== "zip" || /\.xls[xm]$/i.test(name)) return false;
  return (await (await import("file-type")).fileTypeFromFile(file))?.ext === "docx";
}

/** Excel gives tab-separated tables the extension .txt. */
function isTabbedExport(head: string, options: InputOptions): boolean {
  const cells = (head.split("\n", 1)[0] ?? "").split("\t");
  // One for the text, and one for an id or a subject.
  return cells.length > 1 && tableHints(ticketInterpreter(options, String)).score(cells) >= 2;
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
      throw new InputError(
        "unreadable_file",
        `This is ${found.description}, which cannot be read as a table. Save or export it as CSV, XLSX or JSON.`,
      );
  }
}
