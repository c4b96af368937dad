import * as z from "zod";

/** Tokens in disjoint buckets. */
export const Tokens = z.object({
  inputTokens: z.int(),
  cacheReadTokens: z.int(),
  cacheWriteTokens: z.int(),
  outputTokens: z.int(),
});
export type Tokens = z.infer<typeof Tokens>;

export const NO_TOKENS: Tokens = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

/** `costUsd` is an exact decimal. */
export const Usage = Tokens.extend({ costUsd: z.string() });
export type Usage = z.infer<typeof Usage>;

/** US dollars per million tokens. */
export const Prices = z.object({
  input: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
  output: z.number(),
});
export type Prices = z.infer<typeof Prices>;
