import type { ColumnName } from "../columns.ts";
import { BARE_STRING } from "../formats/records.ts";
import { PLAIN } from "../interpret.ts";

/** Columns are named by their keys: lower case, letters and digits only. Of several, the first one filled counts. */
export interface TicketLayout {
  name: string;
  /** The layout fits a file that has all of these. */
  signature: ColumnName[];
  refs: ColumnName[];
  subject: ColumnName[];
  body: ColumnName[];
  /** Who wrote the body. */
  author?: ColumnName[];
  /** What to call the person who opened the ticket, and the others, where the file has no names. */
  roles?: { opener: string; other: string };
  /** Columns that each hold one comment, as `date;author;body`. */
  commentCells?: ColumnName[];
  /** Markdown quotes HTML as code, and it must stay. */
  isMarkdown?: true;
}

const DESK_ROLES = { opener: "Customer", other: "Agent" };

/** The first layout that fits is used. */
export const TICKET_LAYOUTS: TicketLayout[] = [
  { name: "results", signature: ["ref", "position", "state"], refs: ["ref"], subject: [], body: ["text"] },
  {
    name: "jira",
    signature: ["issuekey", "summary"],
    refs: ["issuekey"],
    subject: ["summary"],
    body: ["description"],
    author: ["reporter", "creator"],
    commentCells: [/^comments?(?:body)?\d*$/],
  },
  {
    name: "freshdesk",
    signature: [/^(?:descriptiontext|conversations(?:bodytext)?|frdueby)$/],
    refs: ["displayid", "id"],
    subject: ["subject"],
    body: ["descriptiontext", "description"],
    author: ["requestername"],
    roles: DESK_ROLES,
  },
  {
    name: "github",
    signature: ["number", "title", /^(?:body|comments|commentsbody)$/],
    refs: ["number"],
    subject: ["title"],
    body: ["body"],
    author: ["authorname", "authorlogin", "userlogin", "author"],
    isMarkdown: true,
  },
  {
    name: "zendesk",
    signature: [
      "id",
      "subject",
      /^(?:commentsplainbody|commentsauthorid|commentserror|rawsubject|submitterid|requesterid)$/,
    ],
    refs: ["id"],
    subject: ["subject"],
    body: ["description"],
    author: ["requestername"],
    roles: DESK_ROLES,
  },
  {
    name: PLAIN,
    signature: [],
    refs: [
      "id",
      "ticketid",
      "ref",
      /^(?:ticket|case|issue|document|doc|conversation)(?:id|number|no|key)$/,
      "number",
      "key",
    ],
    subject: [/^(?:ticket)?subject$/, /^(?:ticket)?title$/],
    body: [
      ...["text", "body", "description", "content", "message"].map(
        (name) => new RegExp(`^(?:ticket)?${name}$`),
      ),
      BARE_STRING,
    ],
    author: ["author", "authorname", "requester", "requestername", "customername", "from"],
  },
];

/** The fields of a record that hold its thread, and the columns that they flatten into. */
export const THREAD_FIELDS = ["comments", "conversations", "notes", "messages", "replies"];
export const THREAD_COLUMN =
  /^(?:comments|conversations|notes|messages|replies)(?:plain|html)?(?:body|text|content|value)/;
