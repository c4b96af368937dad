const LONGEST_SENTENCE = 400;

const STOP = /[.!?…]{1,8}["'”’)\]]{0,3} +|[。！？।؟۔]{1,8}[」』”）]? */g;
const ABBREVIATION =
  /(?:^|[ (])(?:[A-Z]|(?:[A-Za-z]\.)+[A-Za-z]|[Mm]rs?|Ms|Dr|Prof|St|vs|al|cf|ca|approx|[Ff]ig|Eq|Inc|Ltd|Nr|bzw|resp|ref)$/;

function endsHere(paragraph: string, start: number, stop: RegExpExecArray): boolean {
  if (!stop[0].startsWith(". ")) return true;
  const before = paragraph.slice(Math.max(start, stop.index - 12), stop.index);
  const after = paragraph.charAt(stop.index + stop[0].length);
  if (/\b(?:etc|no)$/i.test(before)) return /\p{Lu}/u.test(after);
  return !ABBREVIATION.test(before) && !/^\d{1,2}$/.test(before);
}

/** At most `length` characters, ending at a word where there are words, and never inside a surrogate pair. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = text.slice(0, length - 1).replace(/\p{Cs}$/u, "");
  const gap = Math.max(head.lastIndexOf(" "), head.lastIndexOf("，"), head.lastIndexOf("、"));
  return `${gap > length / 2 ? head.slice(0, gap) : head}…`;
}

/**
 * Intl.Segmenter takes time quadratic in a long string, breaks after "Dr." and not before a lower-case
 * letter, which is how people type in chats. Text without punctuation comes out in pieces.
 */
export function splitSentences(paragraph: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  const takeUntil = (end: number): void => {
    while (end - start > LONGEST_SENTENCE) {
      const piece = clip(paragraph.slice(start, start + LONGEST_SENTENCE + 1), LONGEST_SENTENCE);
      sentences.push(piece.trim());
      start += piece.length - 1;
    }
    const sentence = paragraph.slice(start, end).trim();
    if (sentence) sentences.push(sentence);
    start = end;
  };
  for (const stop of paragraph.matchAll(STOP)) {
    if (endsHere(paragraph, start, stop)) takeUntil(stop.index + stop[0].length);
  }
  takeUntil(paragraph.length);
  return sentences;
}
