import { newDraft, rejected, shortened, withText } from "../checks.ts";
import {
  type ColumnName,
  columnKey,
  findColumns,
  firstFilled,
  noUsableColumn,
  optionKeys,
} from "../columns.ts";
import { InputError, optionName } from "../input-error.ts";
import type { Interpreter, Plan } from "../interpret.ts";
import { type Entry, type FileDraft, type InputOptions, warned } from "../reading.ts";
import { looksLikeHtml } from "./html.ts";
import { THREAD_COLUMN, TICKET_LAYOUTS, type TicketLayout } from "./layouts.ts";
import { cellMessage, type Message, recordThread } from "./thread.ts";

// HTML in a ticket is converted on the event loop.
const MAX_TAGS = 40_000;

interface TicketColumns {
  layout: TicketLayout;
  subject: number[];
  /** Each list is one message, taken from the first of its columns that is filled. */
  bodies: number[][];
  author: number[];
  comments: number[];
  /** Pairs such as `Reporter Id` and `Reporter`. */
  accounts: [id: number, name: number][];
}

export function ticketInterpreter(options: InputOptions, htmlToText: (html: string) => string): Interpreter {
  function ticket(given: Entry, ref: string, columns: TicketColumns): FileDraft {
    const draft = newDraft(ref, given.row, given.sheet);
    const cells = rejoinedCells(given, columns);
    if (!cells) {
      const message = `Row ${given.row} has ${given.cells.length} cells but the header has ${given.columns.length}. Put quotes around any cell that holds the separator.`;
      return rejected(draft, "invalid_row", message);
    }
    const { layout } = columns;
    const thread = given.record && !options.textColumn ? recordThread(given.record, layout) : undefined;
    const names = new Map(columns.accounts.map(([id, name]) => [cells[id]?.trim() ?? "", cells[name] ?? ""]));
    let tags = 0;
    const readable = ({ author, body }: Message): Message => {
      const isHtml = !layout.isMarkdown && looksLikeHtml(body);
      if (isHtml) tags += body.split("<", MAX_TAGS + 1).length;
      return {
        author: oneLine(author).slice(0, 100),
        body: (isHtml && tags <= MAX_TAGS ? htmlToText(body) : body).trim(),
      };
    };
    const replies = [
      ...columns.comments.map((index) => cellMessage(cells[index]?.trim() ?? "", names)),
      ...(thread?.messages ?? []),
    ]
      .map(readable)
      .filter(({ body }) => body !== "");
    const author = firstFilled(cells, columns.author) || (layout.roles?.opener ?? "");
    const openings = columns.bodies
      .map((body, index) => readable({ author: index === 0 ? author : "", body: firstFilled(cells, body) }))
      // Zendesk's description is a copy of the first comment.
      .filter(({ body }) => body !== "" && !(replies[0] && wordsOf(body) === wordsOf(replies[0].body)));

    if (tags > MAX_TAGS) {
      return rejected(
        draft,
        "document_too_large",
        `The ticket is over the limit of ${MAX_TAGS.toLocaleString("en")} HTML tags.`,
      );
    }
    const messages = [...openings, ...replies].map(({ author, body }) =>
      author ? `${author}: ${body}` : body,
    );
    const subject = oneLine(firstFilled(cells, columns.subject));
    const result = withText(draft, [subject, ...messages].join("\n\n"), options.limits);
    if (!thread?.incomplete) return result;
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
        known: 1 + Number(refs.length > 0) + Number(columns.subject.length > 0),
        read: (entry, ref) => [{ draft: ticket(entry, ref, columns), rank: 0 }],
      };
    },
    isBareItem: () => false,
    withoutColumns: (entry, ref) => [
      { draft: withText(newDraft(ref, entry.row), "", options.limits), rank: 0 },
    ],
    noUsableColumn: (columns) =>
      noUsableColumn(whyNoText(columns, options.textColumn), columns, "textColumn"),
    noItems: () =>
      new InputError("no_items", "The file has a header but no rows, so there is nothing to summarize."),
  };
}

function ticketColumns(keys: string[], textColumn: string | undefined): TicketColumns | undefined {
  const find = (names: ColumnName[] | undefined): number[] => findColumns(keys, names);
  const named = textColumn ? find(optionKeys(textColumn)) : undefined;
  if (named?.length === 0) return undefined;
  const layout = TICKET_LAYOUTS.find(
    ({ signature, body, commentCells = [] }) =>
      signature.every((column) => find([column]).length > 0) &&
      (named || find([...body, THREAD_COLUMN, ...commentCells]).length > 0),
  );
  if (!layout) return undefined;
  return {
    layout,
    subject: find(layout.subject).filter((index) => !named?.includes(index)),
    bodies: named?.map((index) => [index]) ?? [find(layout.body)],
    author: find(layout.author),
    comments: named ? [] : find(layout.commentCells),
    accounts: ["reporter", "assignee", "creator", "watchers"].flatMap((role) => {
      const names = find([role]);
      return find([`${role}id`]).map((id, index): [number, number] => [id, names[index] ?? id]);
    }),
  };
}

/** Unquoted separators in the last column are part of its text. Anywhere else they shift the cells. */
function rejoinedCells(
  { cells, columns, delimiter }: Entry,
  { bodies, comments }: TicketColumns,
): string[] | undefined {
  const last = columns.length - 1;
  const end = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
  if (!delimiter || end <= columns.length) return cells;
  if (![...bodies.flat(), ...comments].includes(last)) return undefined;
  return [...cells.slice(0, last), cells.slice(last, end).join(delimiter)];
}

function whyNoText(columns: string[], textColumn: string | undefined): string {
  const keys = columns.map(columnKey);
  if (textColumn) return `There is no column "${shortened(textColumn, 80)}".`;
  if (keys.includes("ref") && keys.includes("state")) {
    return "Results do not hold the documents' text. Add it in a column named text, or import the original file.";
  }
  if (!keys.includes("subject")) return "No column of text was recognized.";
  return `The file has subjects but no bodies, as Zendesk's CSV export does. Use Zendesk's full JSON export, which holds the comments, or set ${optionName("textColumn")} to Subject for the subjects alone.`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function wordsOf(text: string): string {
  return text.replace(/&nbsp;|[^\p{L}\p{N}]+/gu, "") || text;
}
