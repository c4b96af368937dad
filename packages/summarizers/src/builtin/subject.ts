import { MAIL_HEADER, readSpeech } from "./speakers.ts";

const PREFIXES = /^(?:#+ |(?:subject|title|re|fwd?|aw): *)+/i;
const LONGEST_SUBJECT = 200;

/** Most subjects are shorter. A longer first line needs other signs to count as one. */
const USUAL_SUBJECT = 70;

export function withoutPrefixes(subject: string): string {
  return subject.replace(PREFIXES, "");
}

export function startsWithSubject(lines: string[]): boolean {
  const [first = "", second, third = ""] = lines;
  if (second === undefined || first.length > LONGEST_SUBJECT) return false;
  if (MAIL_HEADER.test(first) || /^[>`]|,$/.test(first)) return false;
  const beforeMessages = readSpeech(second || third) !== undefined;
  const speech = readSpeech(first);
  if (speech) {
    // "Billing: charged twice" is a subject, unless Billing speaks again.
    const speaksAgain = lines.some((line, index) => index > 0 && line.startsWith(speech.name));
    const looksLikeOne = first.length <= USUAL_SUBJECT && !/[.!?。！？]$/.test(first);
    return looksLikeOne && !second && lines.length >= 5 && !speaksAgain;
  }
  return beforeMessages || first.length <= USUAL_SUBJECT - 10 || (!second && !first.endsWith("."));
}
