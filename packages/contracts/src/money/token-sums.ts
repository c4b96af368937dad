// Apart from the schemas, so that the console and short commands can use them without loading zod.
import type { Tokens } from "./usage.ts";

/** The whole prompt, cached or not. */
export function promptTokens(tokens: Tokens): number {
  return tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens;
}

export function totalTokens(tokens: Tokens): number {
  return promptTokens(tokens) + tokens.outputTokens;
}
