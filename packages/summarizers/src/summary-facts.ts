import { BUILTIN_PROFILE, type Profile } from "@penstock/contracts";

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * What in a profile changes its summaries, to be spread into the reuse key; `undefined` stands for `builtin`.
 * Stored summaries have keys of the first two facts alone, so the third is there only if it says something.
 * Headers are left out: they hold secrets, and a new key must not make every document be paid for again.
 */
export function summaryFacts(profile: Profile | undefined): unknown[] {
  if (!profile) return [BUILTIN_PROFILE, undefined];
  const { model, maxOutputTokens, effort, maxWords, body = {} } = profile;
  const options = { effort, maxWords, body: Object.keys(body).length > 0 ? body : undefined };
  if (!Object.values(options).some(Boolean)) return [model, maxOutputTokens];
  return [model, maxOutputTokens, JSON.stringify(options, withSortedKeys)];
}
