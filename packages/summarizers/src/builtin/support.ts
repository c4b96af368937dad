import type { Candidate } from "./candidates.ts";
import {
  ADDRESSES_READER,
  ADVICE,
  DEPENDENT,
  HOLDING,
  OUTCOME,
  OWN_CASE,
  PROBLEM,
  QUESTION,
  RESOLUTION,
  STAFF_NAME,
} from "./phrases.ts";
import { centrality, cue, overlap, pick, ranked, type Score, substance } from "./scoring.ts";

/** In a thread with answers, the problem is looked for in this many of the customer's first sentences. */
const OPENING_SENTENCES = 12;

/** Splits a thread into what the customer said and what others answered. */
function splitBySide(candidates: Candidate[]): { asked: Candidate[]; answered: Candidate[] } {
  const opening = candidates.find(({ author }) => !STAFF_NAME.test(author ?? "")) ?? candidates[0];
  if (!opening) return { asked: [], answered: [] };
  // If the customer is not named, pronouns tell the sides apart: "my order" against "your order".
  const speakerOf = ({ author, passage }: Candidate): string | number => author ?? passage;
  const staffScore = new Map<string | number, number>();
  const firstReply = candidates.find(({ author }) => author !== undefined);
  for (const candidate of opening.author === undefined ? candidates : []) {
    const staff =
      cue(ADDRESSES_READER, candidate) + cue(RESOLUTION, candidate) + Number(candidate === firstReply) * 2;
    const customer = 1.5 * cue(OWN_CASE, candidate) + cue(OUTCOME, candidate) * 0.5;
    staffScore.set(speakerOf(candidate), (staffScore.get(speakerOf(candidate)) ?? 0) + staff - customer);
  }
  const isCustomer = (candidate: Candidate): boolean => {
    if (speakerOf(candidate) === speakerOf(opening)) return true;
    return (
      opening.author === undefined &&
      (staffScore.get(speakerOf(candidate)) ?? 0) < (candidate.author ? 0 : 0.5)
    );
  };
  const rest = candidates.slice(opening.index);
  return { asked: rest.filter(isCustomer), answered: rest.filter((candidate) => !isCustomer(candidate)) };
}

function pickProblem(
  asked: Candidate[],
  subjectTerms: string[],
  central: Score,
  alone: boolean,
): Candidate[] {
  const opening = asked.slice(0, alone ? undefined : OPENING_SENTENCES);
  const places = new Map(opening.map((candidate, place) => [candidate, place]));
  const score = (candidate: Candidate): number =>
    substance(candidate) *
    (1 / (1 + (places.get(candidate) ?? 0) / 2) +
      (candidate.passage === asked[0]?.passage ? 0.3 : 0) +
      0.6 * cue(PROBLEM, candidate) +
      0.4 * central(candidate) +
      0.3 * overlap(subjectTerms, candidate.terms) +
      (alone ? 0.4 * cue(QUESTION, candidate) : 0));
  return pick(
    opening,
    score,
    alone ? { words: 40, sentences: 3, floor: 0.5 } : { words: 24, sentences: 2, floor: 0.7 },
  );
}

/** The reply that does most to settle the matter; of two such, the later. */
function pickAnswer(answered: Candidate[], problemTerms: string[], central: Score): Candidate[] {
  const first = answered[0]?.passage ?? 0;
  const span = Math.max(1, (answered.at(-1)?.passage ?? 0) - first);
  const worth = (candidate: Candidate): number =>
    substance(candidate) *
    (0.6 +
      0.8 * cue(RESOLUTION, candidate) +
      0.4 * cue(ADVICE, candidate) +
      0.4 * central(candidate) +
      0.5 * overlap(candidate.terms, problemTerms) -
      0.5 * cue(QUESTION, candidate) -
      0.3 * cue(OWN_CASE, candidate)) *
    (cue(HOLDING, candidate) ? 0.5 : 1);
  const [best] = ranked(
    answered,
    (candidate) => worth(candidate) * (1 + (0.5 * (candidate.passage - first)) / span),
  );
  const reply = answered.filter(({ passage }) => passage === best?.candidate.passage);
  const picked = pick(reply, worth, { words: 30, sentences: 3, floor: 0.5 });
  const [lead] = picked;
  const context = lead && cue(DEPENDENT, lead) ? reply.filter(({ index }) => index === lead.index - 1) : [];
  return [...context, ...picked];
}

/** The customer's problem, the answer, and the customer's last word on whether it helped. */
export function pickFromThread(candidates: Candidate[], subjectTerms: string[]): Candidate[] {
  const central = centrality(candidates);
  const { asked, answered } = splitBySide(candidates);
  const problem = pickProblem(asked, subjectTerms, central, answered.length === 0);
  const problemTerms = [...subjectTerms, ...problem.flatMap(({ terms }) => terms)];
  const answer = pickAnswer(answered, problemTerms, central);
  const settled = Math.max(...[...problem, ...answer].map(({ passage }) => passage));
  const outcome = asked.findLast(
    (candidate) => candidate.passage > settled && cue(OUTCOME, candidate) && !cue(QUESTION, candidate),
  );
  return [...problem, ...answer, ...(outcome ? [outcome] : [])].sort((a, b) => a.index - b.index);
}
