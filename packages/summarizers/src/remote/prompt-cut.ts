import { estimateTokens } from "../estimate.ts";

/** A server that reports this few tokens had the prompt in its cache, and counted only the rest. */
const CACHE_REMAINDER = 16;

/** A shortfall below this is within what tokenizers differ by. */
const NOTICEABLE = 200;

const IDEOGRAPHIC = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;

/** Tokenizers never join words, and seldom join more than three ideographs. White space may cost nothing. */
const AT_LEAST_A_TOKEN = new RegExp(
  String.raw`[${IDEOGRAPHIC}]{1,3}|[\p{L}\p{N}][^\s${IDEOGRAPHIC}]{0,23}`,
  "gu",
);

function fewestTokens(text: string): number {
  let count = 0;
  for (const _ of text.matchAll(AT_LEAST_A_TOKEN)) count++;
  return count;
}

/** Ollama keeps a whole context or half of one, give or take a few tokens, and contexts are powers of two. */
function fillsAContext(tokens: number): boolean {
  return tokens > 2000 && Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= 4;
}

/** Whether a server that counted `reported` input tokens cannot have read all of `text`. */
export function wasCut(text: string, reported: number): boolean {
  if (reported <= CACHE_REMAINDER || text.length < NOTICEABLE) return false;
  const farBelowTypical = reported < estimateTokens(text) * 0.6;
  if (fillsAContext(reported)) return farBelowTypical || reported < fewestTokens(text);
  if (!farBelowTypical) return false;
  const fewest = fewestTokens(text);
  return reported < fewest * 0.85 && fewest - reported > NOTICEABLE;
}
