import { type Result, refuse } from "@penstock/contracts";
import { firstFilled } from "../columns.ts";
import { htmlToText, looksLikeHtml } from "../formats/html-text.ts";
import type { TicketColumns } from "./plan.ts";
import { cellMessage, type Message, type Thread } from "./thread.ts";

// A ticket's HTML is converted on the event loop, so its size is limited to keep other requests from waiting.
const MAX_TAGS = 40_000;
const MAX_NAME_LENGTH = 100;

/** The subject on the first line, then each message after a blank line, led by its author where that is known. */
export function ticketText(
  cells: string[],
  thread: Thread | undefined,
  columns: TicketColumns,
): Result<string> {
  const { layout } = columns;
  const opener = firstFilled(cells, columns.author) || (layout.roles?.opener ?? "");
  const names = new Map(columns.accounts.map(([id, name]) => [cells[id]?.trim() ?? "", cells[name] ?? ""]));
  const messages: Message[] = [
    ...columns.bodies
      .map((body, index) => ({ author: index === 0 ? opener : "", body: firstFilled(cells, body) }))
      .filter(
        ({ body }) => !thread?.firstBodies.some((copy) => copy === body || oneLine(copy) === oneLine(body)),
      ),
    ...columns.comments.map((index) => cellMessage(cells[index]?.trim() ?? "", names)),
    ...(thread?.messages ?? []),
  ];

  const parts = [oneLine(firstFilled(cells, columns.subject))];
  let tags = 0;
  for (const { author, body } of messages) {
    const isHtml = !layout.isMarkdown && looksLikeHtml(body);
    if (isHtml) tags += body.split("<", MAX_TAGS + 1).length;
    const text = tags > MAX_TAGS ? undefined : (isHtml ? htmlToText(body) : body)?.trim();
    if (text === undefined) {
      return refuse(
        "document_too_large",
        `The ticket's HTML is nested too deeply or is over the limit of ${MAX_TAGS.toLocaleString("en")} tags.`,
      );
    }
    const name = oneLine(author).slice(0, MAX_NAME_LENGTH);
    if (text !== "") parts.push(name ? `${name}: ${text}` : text);
  }
  return { ok: true, value: parts.join("\n\n") };
}

function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}
