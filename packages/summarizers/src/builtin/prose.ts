import type { Candidate } from "./candidates.ts";
import { DEPENDENT, NOVELTY, THESIS } from "./phrases.ts";
import { centrality, cue, overlap, pick, substance } from "./scoring.ts";

/** The sentences that state a text's point. Where none announces it, the opening usually does. */
export function pickFromProse(candidates: Candidate[], titleTerms: string[]): Candidate[] {
  const central = centrality(candidates);
  const thesis = candidates.find((candidate) => cue(THESIS, candidate));
  const score = (candidate: Candidate): number =>
    substance(candidate) *
    (central(candidate) +
      cue(THESIS, candidate) * (0.5 + 0.4 * cue(NOVELTY, candidate)) +
      (candidate === thesis ? 0.5 : 0) +
      (thesis ? 0.3 : 0.8) / (1 + candidate.index) +
      0.5 * overlap(titleTerms, candidate.terms) -
      0.3 * cue(DEPENDENT, candidate));
  const total = candidates.reduce((sum, { length }) => sum + length, 0);
  // A sentence that states the point is enough alone. Opening sentences need more words to make sense.
  const words = Math.min(90, Math.max(thesis ? 18 : 30, total / 12));
  return pick(candidates, score, { words, sentences: 5, floor: 0.1 });
}
