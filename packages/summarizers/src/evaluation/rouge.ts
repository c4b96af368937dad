export function toWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function grams(words: string[], n: number): string[] {
  return words.slice(n - 1).map((_, index) => words.slice(index, index + n).join(" "));
}

/** ROUGE-N as F1, from 0 to 1, without stemming. */
export function rouge(n: number, summary: string[], reference: string[]): number {
  const [ours, theirs] = [grams(summary, n), grams(reference, n)];
  const unmatched = new Map<string, number>();
  for (const gram of theirs) unmatched.set(gram, (unmatched.get(gram) ?? 0) + 1);
  let matches = 0;
  for (const gram of ours) {
    const left = unmatched.get(gram) ?? 0;
    if (left > 0) matches++;
    unmatched.set(gram, left - 1);
  }
  return matches && (2 * matches) / (ours.length + theirs.length);
}
