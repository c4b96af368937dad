import { createHash } from "node:crypto";
import {
  type BatchOptions,
  BUILTIN_PROFILE,
  formatUsd,
  NO_TOKENS,
  tariff,
  type Usage,
} from "@penstock/contracts";
import { estimateDocument, estimateTokens, loadProfiles } from "@penstock/summarizers/plan";
import { note } from "../terminal/output.ts";

export interface Estimator {
  add(text: string): void;
  total(): { profile: string; calls: number; usage: Usage };
}

/** About three sentences. */
const BUILTIN_SUMMARY_TOKENS = 80;

/** Undefined for a profile that only the server knows. */
export async function createEstimator(options: BatchOptions): Promise<Estimator | undefined> {
  const { profile: name = BUILTIN_PROFILE, instructions } = options;
  const profiles = name === BUILTIN_PROFILE ? {} : await loadProfiles(process.env.PENSTOCK_PROFILES);
  const profile = Object.hasOwn(profiles, name) ? profiles[name] : undefined;
  if (!profile && name !== BUILTIN_PROFILE) {
    note(`No estimate: set PENSTOCK_PROFILES to the file that has the profile ${name}.`);
    return undefined;
  }
  const tokens = { ...NO_TOKENS };
  const seen = new Set<string>();
  let calls = 0;
  return {
    add(text) {
      // A repeated text reuses its summary, at no cost.
      const hash = createHash("sha256").update(text).digest().toString("latin1", 0, 8);
      if (seen.has(hash)) return;
      seen.add(hash);
      const estimate = profile && estimateDocument(profile, { text, instructions });
      const input = estimate?.tokens.inputTokens ?? estimateTokens(text);
      calls += estimate?.calls ?? 0;
      tokens.inputTokens += input;
      tokens.outputTokens += estimate?.tokens.outputTokens ?? Math.min(input, BUILTIN_SUMMARY_TOKENS);
    },
    total() {
      const costUsd = formatUsd(profile ? tariff(profile.usdPerMillionTokens)(tokens) : 0n);
      return { profile: name, calls, usage: { ...tokens, costUsd } };
    },
  };
}
