import { NO_TOKENS, type Tokens } from "@penstock/contracts";
import { estimateTokens } from "../estimate.ts";
import { summarize } from "./summarize.ts";

export interface Extract {
  summary: string;
  tokens: Tokens;
}

/** Neither count is above `estimateTokens(text)`, so twice that is a safe hold on a budget of tokens. */
export function summarizeWithUsage(text: string): Extract {
  const summary = summarize(text);
  const inputTokens = estimateTokens(text);
  const outputTokens = Math.min(estimateTokens(summary), inputTokens);
  return { summary, tokens: { ...NO_TOKENS, inputTokens, outputTokens } };
}
