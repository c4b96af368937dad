import type { Candidate } from "./candidates.ts";

export type Score = (candidate: Candidate) => number;

/** From 0 to 1: how much a sentence uses the words that the text keeps coming back to. */
export function centrality(candidates: Candidate[]): Score {
  const counts = new Map<string, number>();
  for (const { terms } of candidates) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const scores = candidates.map(({ terms, length }) => {
    let sum = 0;
    for (const term of terms) {
      const count = counts.get(term) ?? 1;
      // A word in most sentences of a long text is grammar, whatever the language.
      sum += Math.log(count) * Math.log(1 + candidates.length / count);
    }
    return sum / Math.sqrt(length + 8);
  });
  const top = scores.reduce((most, score) => Math.max(most, score), Number.MIN_VALUE);
  return ({ index }) => (scores[index] ?? 0) / top;
}

/** The share of `terms` that are also in `others`. */
export function overlap(terms: string[], others: string[]): number {
  return terms.filter((term) => others.includes(term)).length / Math.max(1, terms.length);
}

export function cue(pattern: RegExp, { text }: Candidate): number {
  return Number(pattern.test(text.replace(/’/g, "'")));
}

/** From 0 to 1: a whole sentence of a readable length, in words rather than code. */
export function substance({ text, length, polite }: Candidate): number {
  const signs = text.replace(/https?:\S+/g, "").match(/[{}<>=;_/\\|$[\]]/g)?.length ?? 0;
  const size = Math.min(1, length / 10, Math.sqrt(45 / length));
  // A sentence that ends in a colon introduces a log or a picture, which the summary will not have.
  const whole = /[:…]$/.test(text) ? 0.7 : 1;
  return size * whole * (signs > length / 3 ? 0.2 : 1) * (polite ? 0.3 : 1);
}

export function ranked(candidates: Candidate[], score: Score): { candidate: Candidate; score: number }[] {
  return candidates
    .map((candidate) => ({ candidate, score: score(candidate) }))
    .sort((a, b) => b.score - a.score);
}

interface PickLimits {
  /** No sentence is added once there are this many words. */
  words: number;
  sentences: number;
  /** After the first, a sentence needs this score. */
  floor: number;
}

/** The best sentences that do not repeat each other, in the order of the text. */
export function pick(candidates: Candidate[], score: Score, limits: PickLimits): Candidate[] {
  const picked: Candidate[] = [];
  let words = 0;
  for (const next of ranked(candidates, score)) {
    const { terms, length } = next.candidate;
    const enough = words >= limits.words || picked.length >= limits.sentences || next.score < limits.floor;
    if (picked.length > 0 && enough) break;
    if (picked.some((earlier) => overlap(terms, earlier.terms) > 0.6)) continue;
    picked.push(next.candidate);
    words += length;
  }
  return picked.sort((a, b) => a.index - b.index);
}
