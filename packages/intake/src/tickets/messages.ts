import { firstFilled } from "../columns.ts";
import type { TicketColumns } from "./plan.ts";
import { flagsAsNote } from "./private-notes.ts";
import { cellMessage, type Message, type Thread } from "./thread.ts";

const NOT_WORDS = /<[^<>]*>|&#?\w+;|[^\p{L}\p{N}]/gu;

/** A ticket's messages in order: those in its row's cells, then its thread. Internal notes are marked. */
export function ticketMessages(
  cells: string[],
  columns: TicketColumns,
  thread: Thread | undefined,
): Message[] {
  const names = new Map(columns.accounts.map(([id, name]) => [cells[id]?.trim() ?? "", cells[name] ?? ""]));
  const comments = columns.comments.map((index) => cellMessage(cells[index]?.trim() ?? "", names));
  const bodies = bodyMessages(cells, columns);
  if (!thread) return [...bodies, ...comments];

  // A column can hold a copy of a note: Zendesk's description does, and so does a column such as `comments.body`.
  const notes = new Set(thread.noteBodies.map(wordsOf));
  const repeatsNote = (body: string): boolean => notes.size > 0 && notes.has(wordsOf(body));
  if (columns.isNamed) return bodies.map((one) => ({ ...one, isNote: one.isNote || repeatsNote(one.body) }));
  const repeatsFirst = ({ body }: Message): boolean =>
    thread.firstBodies.some((first) =>
      thread.messages[0]?.isNote
        ? wordsOf(first) === wordsOf(body)
        : first === body || oneLine(first) === oneLine(body),
    );
  return [...bodies.filter((message) => !repeatsFirst(message)), ...comments, ...thread.messages];
}

function bodyMessages(cells: string[], columns: TicketColumns): Message[] {
  const opener = firstFilled(cells, columns.author) || (columns.layout.roles?.opener ?? "");
  const isNote = columns.privacyFlags.some(({ key, index }) => flagsAsNote(key, cells[index]));
  return columns.bodies.map((body, index) => ({
    author: index === 0 ? opener : "",
    body: firstFilled(cells, body),
    isNote,
  }));
}

/** Drops markup, spaces and punctuation, so that a text's plain, Markdown and HTML forms compare equal. */
function wordsOf(text: string): string {
  return text.replace(NOT_WORDS, "") || text;
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}
