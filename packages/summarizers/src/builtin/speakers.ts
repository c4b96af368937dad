import { FIELD } from "./phrases.ts";

interface Speech {
  name: string;
  said: string;
}

const TIME = String.raw`(?:[[(]?\d[\d:./ -]{3,20}(?:[AP]M)?[\])]? (?:- )?)?`;
const NAME = String.raw`[\p{L}\p{N}@][\p{L}\p{M}\p{N}@._'’+:[\] -]{0,59}?`;
const SPEAKER = new RegExp(String.raw`^${TIME}(${NAME})(?: ?\([^()]{1,30}\))?(?::\s+|：\s*)(?=\S)`, "u");

/** A lower-case word shows that the text before a colon is no name, as in "Here is the log:". */
const LOWER_CASE_WORD = / (?!(?:van|von|der?|da|la|bin|agent|support|service)\b)\p{Ll}/u;

export const MAIL_HEADER =
  /^(from|to|cc|bcc|date|sent|subject|reply-to|message-id|mime-version|content-[a-z-]+|von|an|gesendet|betreff): ?(.*)/i;

export function readSpeech(line: string): Speech | undefined {
  const [prefix, name] = SPEAKER.exec(line) ?? [];
  if (!prefix || !name || FIELD.test(name) || MAIL_HEADER.test(line)) return undefined;
  if (name.split(" ").length > 4 || LOWER_CASE_WORD.test(name)) return undefined;
  return { name, said: line.slice(prefix.length) };
}

/** Finds the `Name: text` lines that start a message. Outside a chat, they must follow an empty line. */
export function findSpeeches(lines: string[]): { speeches: (Speech | undefined)[]; isChat: boolean } {
  const found = lines.map(readSpeech);
  const counts = new Map<string, number>();
  let total = 0;
  let adjacent = 0;
  for (const [index, speech] of found.entries()) {
    if (!speech) continue;
    counts.set(speech.name, (counts.get(speech.name) ?? 0) + 1);
    total++;
    if (found[index - 1]) adjacent++;
  }
  const isChat = adjacent * 3 >= lines.filter(Boolean).length && counts.size <= Math.max(3, total * 0.75);
  if (isChat) return { speeches: found, isChat };
  const speeches = found.map((speech, index) => {
    // A run of "Label: value" lines inside a message is a form.
    const inForm = speech && index > 1 && found[index + 1] && counts.get(speech.name) === 1;
    return lines[index - 1] || inForm ? undefined : speech;
  });
  return { speeches, isChat };
}
