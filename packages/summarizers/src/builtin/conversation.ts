import { SIGN_OFF } from "./phrases.ts";
import { findSpeeches, MAIL_HEADER } from "./speakers.ts";
import { startsWithSubject, withoutPrefixes } from "./subject.ts";

/** One message, without its quotations, code and signature. */
export interface Message {
  author: string | undefined;
  /** An empty line ends a paragraph. */
  lines: string[];
}

export interface Conversation {
  subject: string | undefined;
  messages: Message[];
  /** Each message is one `Name: text` line. */
  isChat: boolean;
}

type Line =
  | { is: "text" | "fence" | "skipped" | "ending" | "earlier mail" }
  | { is: "sender" | "subject"; value: string };

const ATTRIBUTION =
  /^(?:on|am|le|el|em|il) .{0,200}(?:wrote|schrieb.{0,80}|a écrit|escribió|escreveu|ha scritto) ?:$|写道[:：]$/i;
const EARLIER_MAIL =
  /^-{2,} ?(?:original message|ursprüngliche nachricht|message d'origine|mensaje original)/i;
const FORWARD = /^(?:subject: *)?fwd?:/im;

/** Headers, attributions and sign-offs are shorter than this. */
const LONG_LINE = 200;

function classify(line: string, next: string): Line {
  if (line.startsWith(">")) return { is: "skipped" };
  if (!line || line.length > LONG_LINE) return { is: "text" };
  if (/^(?:```|~~~)[^`]*$/.test(line)) return { is: "fence" };
  if (EARLIER_MAIL.test(line)) return { is: "earlier mail" };
  const [, header, value = ""] = MAIL_HEADER.exec(line) ?? [];
  if (header) {
    if (/^(?:subject|betreff)$/i.test(header)) return { is: "subject", value };
    if (!/^(?:from|von)$/i.test(header) || !MAIL_HEADER.test(next)) return { is: "skipped" };
    // Outlook writes "Sent" above the mail that it quotes; a mail's own header says "Date".
    if (/^(?:sent|gesendet):/i.test(next)) return { is: "earlier mail" };
    return { is: "sender", value: value.replace(/<.*|"/g, "").trim() };
  }
  const attributes = ATTRIBUTION.test(line) || (next.length < 60 && ATTRIBUTION.test(`${line} ${next}`));
  return { is: attributes || SIGN_OFF.test(line) ? "ending" : "text" };
}

/** Signatures are made of names, titles and addresses, which have few lower-case words. */
function isProse(line: string): boolean {
  const lowerCaseWords = line.match(/(?:^| )\p{Ll}{2}/gu)?.length ?? 0;
  return /[。！？]/.test(line) || lowerCaseWords >= (/[.!?]$/.test(line) ? 2 : 6);
}

export function readConversation(text: string): Conversation {
  const lines = text
    .trim()
    .split("\n")
    .map((line) => line.trim());
  const isForward = FORWARD.test(text.slice(0, 1000));
  let subject = startsWithSubject(lines) ? lines.shift() : undefined;
  const { speeches, isChat } = findSpeeches(lines);
  const messages: Message[] = [];
  let message: Message = { author: undefined, lines: [] };
  let within: "message" | "code" | "signature" | "earlier mail" = "message";
  const begin = (author: string | undefined): "message" => {
    if (message.lines.length > 0) messages.push(message);
    message = { author, lines: [] };
    return "message";
  };

  for (const [index, whole] of lines.entries()) {
    const speech = speeches[index];
    // A fence that is never closed ends with its message.
    const opensMessage: boolean = speech !== undefined && (within !== "code" || !lines[index - 1]);
    if (opensMessage) within = begin(speech?.name);
    if (within === "earlier mail") continue;
    const said = opensMessage ? (speech?.said ?? "") : whole;
    const line = classify(said, lines[index + 1] ?? "");
    const hasSpoken = message.lines.length > 0;
    if (line.is === "fence") within = within === "code" ? "message" : "code";
    else if (within === "code") continue;
    else if (line.is === "subject") subject ??= line.value;
    else if (line.is === "sender") within = begin(line.value || undefined);
    else if (line.is === "earlier mail" && hasSpoken) within = isForward ? begin(undefined) : "earlier mail";
    else if (line.is === "ending" && hasSpoken) within = "signature";
    else if (line.is === "text" && (said || hasSpoken) && (within === "message" || isProse(said))) {
      within = "message";
      message.lines.push(said);
    }
  }
  begin(undefined);
  return { subject: subject && withoutPrefixes(subject), messages, isChat };
}
