import { storable } from "../storable.ts";
import { type Candidate, findCandidates, readTerms, withoutCourtesies } from "./candidates.ts";
import { type Conversation, readConversation } from "./conversation.ts";
import { PERSONAL } from "./phrases.ts";
import { pickFromProse } from "./prose.ts";
import { cue, overlap } from "./scoring.ts";
import { clip } from "./sentences.ts";
import { pickFromThread } from "./support.ts";

export const LONGEST_SUMMARY = 1000;

/** A chat this long among several people is a meeting, with no one customer and no one answer. */
const MEETING = { messages: 40, authors: 3 };

function isThread({ messages, isChat }: Conversation, candidates: Candidate[]): boolean {
  const authors = new Set(messages.map(({ author }) => author)).size;
  if (isChat && messages.length > MEETING.messages && authors >= MEETING.authors) return false;
  if (authors > 1) return true;
  const opening = candidates.slice(0, 30);
  return opening.filter((candidate) => cue(PERSONAL, candidate)).length * 4 >= opening.length;
}

function withFullStop(sentence: string): string {
  if (/[.!?…。！？।؟۔]["'”’)」』]?$|https?:\S+$/.test(sentence)) return sentence;
  const bare = sentence.replace(/ ?[,:;，、：]$/, "");
  return bare + (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]$/u.test(bare) ? "。" : ".");
}

/** Names each speaker once, so that the reader can tell the complaint from the answer. */
function write(subject: string | undefined, picked: Candidate[], named: boolean): string {
  const sentences = picked.map(({ text, author }, place) => {
    const introduces = named && author !== picked[place - 1]?.author && /\p{L}/u.test(author ?? "");
    return (introduces ? `${author}: ` : "") + withFullStop(text);
  });
  if (subject) sentences.unshift(withFullStop(subject));
  // The longest sentences are clipped first, so that a long problem leaves room for its answer.
  for (let most = 400; sentences.join(" ").length > LONGEST_SUMMARY; most -= 40) {
    for (const [place, sentence] of sentences.entries()) sentences[place] = clip(sentence, most);
  }
  return sentences.join(" ").replace(/(?<=[。！？]) /g, "");
}

function extract(text: string): string | undefined {
  const conversation = readConversation(text);
  const candidates = findCandidates(conversation.messages);
  if (candidates.length === 0) return undefined;
  const subject = withoutCourtesies(conversation.subject ?? "").text;
  const { terms } = readTerms(subject);
  const picked = (isThread(conversation, candidates) ? pickFromThread : pickFromProse)(candidates, terms);
  const addsNothing =
    terms.length === 0 || picked.some((candidate) => overlap(terms, candidate.terms) > 0.75);
  return write(addsNothing ? undefined : subject, picked, conversation.messages.length > 1);
}

/** Picks sentences from the document. The summary is empty only if the document is. */
export function summarize(document: string): string {
  const text = storable(document.replace(/\r\n?/g, "\n"));
  return (
    extract(text) ??
    // The text may be all quotation, as in a forwarded mail.
    extract(text.replace(/^>[> ]*/gm, "")) ??
    clip(text.replace(/\s+/g, " ").trim(), LONGEST_SUMMARY / 4)
  );
}
