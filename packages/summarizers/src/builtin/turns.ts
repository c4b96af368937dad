import { FIELD, SIGN_OFF } from "./phrases.ts";

/** One message, without its quotations, code and signature. */
export interface Turn {
  author: string | undefined;
  /** An empty line ends a paragraph. */
  lines: string[];
}

export interface Conversation {
  subject: string | undefined;
  turns: Turn[];
  /** One `Name: text` line to a turn. */
  isChat: boolean;
}

const SPEAKER =
  /^(?:[[(]?\d[\d:./ -]{3,20}(?:[AP]M)?[\])]? (?:- )?)?([\p{L}\p{N}@][\p{L}\p{M}\p{N}@._'’+[\] -]{0,59}?)(?: ?\([^()]{1,30}\))?(?::\s+|：\s*)(?=\S)/u;
const LOWER_CASE_WORD = / (?!(?:van|von|der?|da|la|bin|agent|support|service)\b)\p{Ll}/u;
const MAIL_HEADER =
  /^(from|to|cc|bcc|date|sent|subject|reply-to|message-id|mime-version|content-[a-z-]+|von|an|gesendet|betreff): ?(.*)/i;
const ATTRIBUTION =
  /^(?:on|am|le|el|em|il) .{0,200}(?:wrote|schrieb.{0,80}|a écrit|escribió|escreveu|ha scritto) ?:$|写道[:：]$/i;
const EARLIER_MAIL =
  /^-{2,} ?(?:original message|ursprüngliche nachricht|message d'origine|mensaje original)/i;
const SUBJECT_PREFIX = /^(?:#+ |(?:subject|title|re|fwd?|aw): *)+/i;
const ENDS_A_SENTENCE = /[.!?。！？]$/;
const LONGEST_SUBJECT = 200;

function speakerOf(line: string): { name: string; said: string } | undefined {
  const [prefix, name] = SPEAKER.exec(line) ?? [];
  if (!prefix || !name || FIELD.test(name) || MAIL_HEADER.test(line)) return undefined;
  if (name.split(" ").length > 4 || LOWER_CASE_WORD.test(name)) return undefined;
  return { name, said: line.slice(prefix.length) };
}

/** Signatures are made of names, titles and addresses, which are short and end without a stop. */
function isProse(line: string): boolean {
  const stops = ENDS_A_SENTENCE.test(line);
  return /[。！？]/.test(line) || (line.match(/(?:^| )\p{Ll}{2}/gu)?.length ?? 0) >= (stops ? 2 : 6);
}

function takeSubject(lines: string[]): string | undefined {
  const [first = "", second, third] = lines;
  if (second === undefined || first.length > LONGEST_SUBJECT || MAIL_HEADER.test(first)) return undefined;
  const opensMessages = speakerOf(second || (third ?? "")) !== undefined;
  // "Billing: charged twice" is a subject, unless Billing speaks again.
  const speaker = speakerOf(first);
  if (
    speaker &&
    (second || lines.length < 5 || lines.some((line, index) => index > 0 && line.startsWith(speaker.name)))
  ) {
    return undefined;
  }
  const wraps = second !== "" && first.length > 60 && !opensMessages;
  if (wraps || /^[>`]|,$/.test(first) || (first.endsWith(".") && first.length > 80 && !opensMessages))
    return undefined;
  lines.shift();
  return first.replace(SUBJECT_PREFIX, "");
}

export function readConversation(text: string): Conversation {
  const lines = text
    .trim()
    .split("\n")
    .map((line) => line.trim());
  let subject = takeSubject(lines);
  const speakers = lines.map(speakerOf);
  const names = speakers.flatMap((speaker) => speaker?.name ?? []);
  const adjacent = speakers.filter((speaker, index) => speaker && speakers[index - 1]).length;
  const isChat =
    adjacent * 3 >= lines.filter(Boolean).length && new Set(names).size <= Math.max(2, names.length * 0.75);

  let turn: Turn = { author: undefined, lines: [] };
  const turns = [turn];
  let within: "message" | "code" | "signature" | "earlier mail" = "message";
  const begin = (author: string | undefined): "message" => {
    turn = { author, lines: [] };
    turns.push(turn);
    return "message";
  };

  for (let [index, line] of lines.entries()) {
    const speaker = speakers[index];
    const next = lines[index + 1] ?? "";
    // A run of "Label: value" lines inside a message is a form.
    if (speaker && within !== "code" && (isChat || (!lines[index - 1] && !speakers[index + 1]))) {
      within = begin(speaker.name);
      line = speaker.said;
    }
    if (within === "earlier mail") continue;
    if (/^(?:```|~~~)[^`]*$/.test(line)) {
      within = within === "code" ? "message" : "code";
      line = "";
    }
    if (within === "code" || line.startsWith(">")) continue;
    const short = line.length <= LONGEST_SUBJECT;
    const [, header, value = ""] = (short && MAIL_HEADER.exec(line)) || [];
    const opensMail = /^(?:from|von)$/i.test(header ?? "") && MAIL_HEADER.test(next);
    const hasSpoken = turns.length > 1 || turn.lines.length > 2;
    if (hasSpoken && (EARLIER_MAIL.test(line) || (opensMail && /^(?:sent|gesendet):/i.test(next)))) {
      within = "earlier mail";
    } else if (opensMail) within = begin(value.replace(/<.*|"/g, "").trim() || undefined);
    else if (header)
      subject ??= /^(?:subject|betreff)$/i.test(header) ? value.replace(SUBJECT_PREFIX, "") : undefined;
    else if (short && (ATTRIBUTION.test(line) || (next.length < 60 && ATTRIBUTION.test(`${line} ${next}`)))) {
      within = "signature";
    } else if (short && SIGN_OFF.test(line)) within = turn.lines.some(Boolean) ? "signature" : within;
    else if (within === "message" || isProse(line)) {
      within = "message";
      turn.lines.push(line);
    }
  }
  return { subject, turns: turns.filter(({ lines }) => lines.some(Boolean)), isChat };
}
