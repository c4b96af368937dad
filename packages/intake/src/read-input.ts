import { catalogueInterpreter } from "./catalogues/catalogue.ts";
import { csvEntries } from "./formats/csv.ts";
import { jsonLines } from "./formats/json-lines.ts";
import { recordFlattener } from "./formats/records.ts";
import { textHead } from "./formats/text.ts";
import { interpret, tableHints } from "./interpret.ts";
import { pagedInput } from "./pages.ts";
import type { Input, InputOptions } from "./reading.ts";
import { ticketInterpreter } from "./tickets/tickets.ts";

/** Reads a catalogue, a ticket export or a document. */
export function readInput(file: string, options: InputOptions): Input {
  return pagedInput(file, options.limits, async function* (findings) {
    const interpreter =
      options.kind === "thumbnail"
        ? catalogueInterpreter(options)
        : ticketInterpreter(options, (await import("./formats/html-text.ts")).htmlToText);
    const head = await textHead(file, 1);
    async function* records() {
      const flatten = recordFlattener();
      for await (const lines of jsonLines(file, options.limits))
        yield lines.map(({ value, row }) => flatten(value, row));
    }
    const entries = head.startsWith("{")
      ? records()
      : csvEntries(file, head, tableHints(interpreter), options.limits);
    yield* interpret(entries, interpreter, options, findings);
  });
}
