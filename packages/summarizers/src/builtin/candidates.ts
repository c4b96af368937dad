import type { Message } from "./conversation.ts";
import { toParagraphs } from "./paragraphs.ts";
import { ADDRESSEE, COURTESY, GREETING, OUTCOME, OWN_CASE, PROBLEM, STOP_WORDS } from "./phrases.ts";
import { splitSentences } from "./sentences.ts";

/** A sentence that could be in the summary. */
export interface Candidate {
  text: string;
  /** Its place among all candidates. */
  index: number;
  /** The number of the message that it is in, or of the paragraph if the text names no authors. */
  passage: number;
  author: string | undefined;
  /** In words. In a script without spaces, two characters count as a word. */
  length: number;
  terms: string[];
  /** It starts like a courtesy, but may say more. */
  polite: boolean;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;
const WORD = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, "gu");

/** Words that share this many letters count as one, which stands in for a stemmer in any language. */
const STEM = 5;

const MENTIONS = /^(?:@[\w-]+[ ,]+)+/;
const CLAUSE_END = /(?:[,;:，、]|\s[–—-]|\s(?=but\b))\s+(?:(?:but|and) )?|[，、]/;
const LONGEST_COURTESY = 100;

/** An offer of more help ("If you need anything, …") is a courtesy to the end of its sentence. */
const OFFERS_MORE = /^(?:if you|(?:please )?(?:let|feel|don't|do not))\b/i;

/** A name or initials that a support agent adds after the last stop. */
const INITIALS = /(?:^[*~/-]| ?\^) ?\p{Lu}\p{L}{0,12}\.?$/u;

export function readTerms(text: string): { terms: string[]; length: number } {
  const terms = new Set<string>();
  let length = 0;
  for (const [word, unspaced] of text
    .toLowerCase()
    .replace(/https?:\S+/g, "")
    .matchAll(WORD)) {
    length += unspaced ? word.length / 2 : 1;
    if (unspaced) for (let at = 0; at + 1 < word.length; at++) terms.add(word.slice(at, at + 2));
    else if (word.length > 2 && !STOP_WORDS.has(word)) terms.add(word.slice(0, STEM));
  }
  return { terms: [...terms], length };
}

/** Drops opening courtesies: of "Hi Sam, sorry for the wait, the refund is sent", the last clause is kept. */
export function withoutCourtesies(sentence: string): { text: string; polite: boolean } {
  const whole = sentence.replace(/’/g, "'");
  let text = whole.replace(MENTIONS, "");
  if (GREETING.test(text)) text = text.replace(GREETING, "").replace(ADDRESSEE, "").replace(MENTIONS, "");
  while (COURTESY.test(text)) {
    const end = CLAUSE_END.exec(text);
    if (!end || OFFERS_MORE.test(text)) {
      const saysMore =
        text.length > LONGEST_COURTESY || OUTCOME.test(text) || (OWN_CASE.test(text) && PROBLEM.test(text));
      return { text: saysMore && !OFFERS_MORE.test(text) ? text : "", polite: true };
    }
    text = text.slice(end.index + end[0].length);
  }
  if (text === whole) return { text: sentence, polite: false };
  const rest = sentence.slice(sentence.length - text.length);
  return { text: rest.replace(/^\p{Ll}(?=[\p{Ll}'’]*[ ,])/u, (first) => first.toUpperCase()), polite: false };
}

export function findCandidates(messages: Message[]): Candidate[] {
  const candidates: Candidate[] = [];
  const seen = new Set<string>();
  const hasAuthors = messages.some(({ author }) => author !== undefined);
  let passage = 0;
  for (const { author, lines } of messages) {
    passage++;
    for (const paragraph of toParagraphs(lines)) {
      if (!hasAuthors) passage++;
      for (const sentence of splitSentences(paragraph)) {
        if (seen.has(sentence)) continue;
        seen.add(sentence);
        const { text, polite } = withoutCourtesies(sentence.replace(INITIALS, ""));
        const { terms, length } = readTerms(text);
        if (length < 2 || terms.length === 0) continue;
        candidates.push({ text, index: candidates.length, passage, author, length, terms, polite });
      }
    }
  }
  return candidates;
}
