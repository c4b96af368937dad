import { promptTokens } from "@penstock/contracts";
import { DEFAULT_THROTTLE_MS, type Gates, type Permit, type PermitUse } from "@penstock/queue";
import type { Answer } from "@penstock/summarizers";
import type { Model } from "./models.ts";

/** A permit for one call of about `inputTokens`, or how long until there may be one. `builtin` needs none. */
export async function askGate(
  gates: Gates,
  { profileName, profile }: Model,
  tenantId: string,
  inputTokens: number,
): Promise<Permit | { waitMs: number } | undefined> {
  if (!profile) return undefined;
  const { concurrency, requestsPerMinute, tokensPerMinute, maxOutputTokens, contextTokens } = profile;
  // A longer document is sent in parts.
  const input = Math.min(inputTokens, contextTokens - maxOutputTokens, tokensPerMinute ?? inputTokens);
  return gates.acquire(
    {
      name: `profile.${profileName}`,
      concurrency,
      perMinute: { requests: requestsPerMinute, tokens: tokensPerMinute },
    },
    tenantId,
    { requests: 1, tokens: input + maxOutputTokens, inputTokens: input, outputTokens: maxOutputTokens },
  );
}

/** What an answer tells the gate. */
export function permitUse({ profile }: Model, { billing, tokens, limits, verdict }: Answer): PermitUse {
  const inputTokens = promptTokens(tokens);
  // OpenAI counts a call's whole output cap, used or not. Where headers say what is left, they decide.
  const countsCap = profile?.provider === "openai" && !limits.tokens;
  const outputTokens = countsCap ? profile.maxOutputTokens : tokens.outputTokens;
  return {
    used:
      billing === "measured" ? { tokens: inputTokens + outputTokens, inputTokens, outputTokens } : undefined,
    readings: { ...limits },
    closeMs: verdict.is === "rate_limited" ? (verdict.retryAfterMs ?? DEFAULT_THROTTLE_MS) : undefined,
  };
}
