import { type Result, refuse } from "@penstock/contracts";
import { htmlToText, looksLikeHtml } from "../formats/html-text.ts";
import type { TicketLayout } from "./layouts.ts";
import { oneLine } from "./messages.ts";
import type { Message } from "./thread.ts";

// A ticket's HTML is converted on the event loop, so its size is limited to keep other requests from waiting.
const MAX_TAGS = 40_000;
const MAX_NAME_LENGTH = 100;

/** The subject on the first line, then each message after a blank line, led by its author where that is known. */
export function ticketText(subject: string, messages: Message[], layout: TicketLayout): Result<string> {
  const parts = [oneLine(subject)];
  let tags = 0;
  for (const { author, body, isNote } of messages) {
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
    const noteLabel = name ? `${name} (internal note)` : "Internal note";
    const label = isNote ? noteLabel : name;
    if (text !== "") parts.push(label ? `${label}: ${text}` : text);
  }
  return { ok: true, value: parts.join("\n\n") };
}
