import { newDraft, rejected, withText, withTextResult } from "../checks.ts";
import { columnKey, findColumns, firstFilled, noUsableColumn, tooManyCells } from "../columns.ts";
import { InputError, optionName } from "../input-error.ts";
import type { Interpreter, Plan } from "../interpret.ts";
import { type FileDraft, type InputOptions, type Row, warned } from "../reading.ts";
import { ticketMessages } from "./messages.ts";
import { type TicketColumns, ticketColumns } from "./plan.ts";
import { notesLeftOut } from "./private-notes.ts";
import { recordThread } from "./thread.ts";
import { ticketText } from "./ticket-text.ts";

export function ticketInterpreter(options: InputOptions): Interpreter {
  function ticket(row: Row, ref: string, columns: TicketColumns): FileDraft {
    const draft = newDraft(ref, row.number, row.sheet);
    const cells = rejoinedCells(row, columns);
    if (!cells) return rejected(draft, "invalid_row", tooManyCells(row));
    const thread = row.record && recordThread(row.record, columns.layout);
    const all = ticketMessages(cells, columns, thread).filter(({ body }) => body !== "");
    const kept = options.privateNotes ? all : all.filter(({ isNote }) => !isNote);
    const text = ticketText(firstFilled(cells, columns.subject), kept, columns.layout);
    const result = withTextResult(draft, text, options.limits);
    if (kept.length < all.length) warned(result, notesLeftOut(all.length - kept.length));
    if (!thread?.incomplete || columns.isNamed) return result;
    const message =
      "The export left out some of this ticket's comments, so the summary may miss part of the thread.";
    return warned(result, { code: "incomplete_source", message });
  }

  return {
    plan(keys): Plan | undefined {
      const columns = ticketColumns(keys, options.textColumn);
      if (!columns) return undefined;
      const refs = findColumns(keys, columns.layout.refs);
      return {
        layout: columns.layout.name,
        refs,
        score: 1 + Number(refs.length > 0) + Number(columns.subject.length > 0),
        read: (row, ref) => [{ draft: ticket(row, ref, columns), rank: 0 }],
      };
    },
    isBareItem: () => false,
    withoutColumns: (row, ref) => [
      { draft: withText(newDraft(ref, row.number), "", options.limits), rank: 0 },
    ],
    noUsableColumn: (columns) => noUsableColumn(columns, "textColumn", options, whyNoText(columns)),
    noItems: () =>
      new InputError("no_items", "The file has a header but no rows, so there is nothing to summarize."),
  };
}

/** Unquoted separators in the last column are part of its text. Anywhere else they shift the cells. */
function rejoinedCells(
  { cells, columns, delimiter }: Row,
  { bodies, comments }: TicketColumns,
): string[] | undefined {
  const last = columns.length - 1;
  const end = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
  if (!delimiter || end <= columns.length) return cells;
  if (![...bodies.flat(), ...comments].includes(last)) return undefined;
  return [...cells.slice(0, last), cells.slice(last, end).join(delimiter)];
}

function whyNoText(columns: string[]): string {
  const keys = columns.map(columnKey);
  if (keys.includes("ref") && keys.includes("state")) {
    return "Results do not hold the documents' text. Add it in a column named text, or import the original file.";
  }
  if (!keys.includes("subject")) return "No column of text was recognized.";
  return (
    "The file has subjects but no bodies, as Zendesk's CSV export does. Use Zendesk's full JSON export, " +
    `which holds the comments, or set ${optionName("textColumn")} to Subject for the subjects alone.`
  );
}
