import { isRecord } from "../formats/records.ts";
import { THREAD_FIELDS, type TicketLayout } from "./layouts.ts";
import { isNote } from "./private-notes.ts";

export interface Message {
  author: string;
  body: string;
  /** An internal note, which the customer cannot see. */
  isNote: boolean;
}

export interface Thread {
  /** Oldest first. */
  messages: Message[];
  /** Each form of the first comment's text. Zendesk's description is a copy of one of them. */
  firstBodies: string[];
  /** Each form of each internal note's text. */
  noteBodies: string[];
  /** The export says that it left some comments out. */
  incomplete: boolean;
}

type Fields = Record<string, unknown>;

const BODY_FIELDS = [
  "plain_body",
  "body_text",
  "body",
  "text",
  "content",
  "html_body",
  "body_html",
  "message",
  "value",
];
const PEOPLE_FIELDS = ["requester", "submitter", "assignee", "collaborator", "collaborators", "users"];
const JIRA_COMMENT = /^(?=[^;\n]*\d:\d\d|\d{4}-\d\d-\d\d;|\d+\/\w+\/\d+;)[^;\n]{6,40};([^;\n]{0,200});/;
// The CSV format of Jira Service Management marks an internal comment with a fourth part.
const JIRA_INTERNAL = /;true$/i;

export function recordThread(record: Fields, layout: TicketLayout): Thread {
  const listed = Object.entries(record).filter(([field]) => THREAD_FIELDS.includes(field.toLowerCase()));
  const comments = listed
    .flatMap(([, list]) => listOf(list))
    .map((comment) => (isRecord(comment) ? comment : { body: comment }));
  const names = new Map(
    PEOPLE_FIELDS.flatMap((field) => record[field])
      .filter(isRecord)
      .map((person) => [textOf(person.id), textOf(person.name)]),
  );
  const opener = textOf(record.requester_id) || textOf(fieldsOf(record.requester).id);

  const authorOf = (comment: Fields): string => {
    const id = textOf(comment.author_id ?? comment.user_id);
    const name = nameOf(
      comment.author ?? comment.user ?? comment.from ?? comment.sender ?? comment.author_name,
    );
    const known =
      name || (id && names.get(id)) || nameOf(fieldsOf(fieldsOf(comment.via).source).from, ["name"]);
    if (known) return known;
    if (!layout.roles) return textOf(comment.role);
    if (comment.incoming === true || (id !== "" && id === opener)) return layout.roles.opener;
    if (comment.incoming === false || isNote(comment) || (id && opener)) return layout.roles.other;
    return id && `User ${id}`;
  };

  const ordered = byTime(comments);
  return {
    messages: ordered.map((comment) => ({
      author: authorOf(comment),
      body: firstText(comment, BODY_FIELDS),
      isNote: isNote(comment),
    })),
    firstBodies: bodiesOf(ordered[0] ?? {}),
    noteBodies: ordered.filter(isNote).flatMap(bodiesOf),
    incomplete: comments.some((comment) => "error" in comment),
  };
}

/** Reads a cell of the form `date;author;body`, or else just a body. `names` turns account ids into people. */
export function cellMessage(cell: string, names: Map<string, string>): Message {
  const [prefix = "", account = ""] = JIRA_COMMENT.exec(cell) ?? [];
  const body = cell.slice(prefix.length);
  const isNote = prefix !== "" && JIRA_INTERNAL.test(body);
  return {
    author: names.get(account) || account,
    body: isNote ? body.replace(JIRA_INTERNAL, "") : body,
    isNote,
  };
}

function bodiesOf(comment: Fields): string[] {
  return BODY_FIELDS.map((field) => textOf(comment[field])).filter((body) => body !== "");
}

function listOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return isRecord(value) ? (Array.isArray(value.nodes) ? value.nodes : [value]) : [];
}

function byTime(comments: Fields[]): Fields[] {
  const timed = comments.map((comment) => {
    const time = firstText(comment, ["created_at", "createdAt", "created"]);
    return { comment, time: /^\d{4}-/.test(time) ? Date.parse(time) : Number.NaN };
  });
  // An entry that only reports an error has no time and no text.
  const spoken = timed.filter(({ comment }) => !("error" in comment));
  if (spoken.every(({ time }) => !Number.isNaN(time))) spoken.sort((a, b) => a.time - b.time);
  return spoken.map(({ comment }) => comment);
}

function nameOf(person: unknown, fields = ["name", "displayName", "login", "email"]): string {
  return textOf(person) || firstText(fieldsOf(person), fields);
}

function firstText(record: Fields, fields: string[]): string {
  return fields.map((field) => textOf(record[field])).find((text) => text !== "") ?? "";
}

function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}
