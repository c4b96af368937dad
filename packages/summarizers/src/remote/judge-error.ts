import type { ReasonCode } from "@penstock/contracts";
import { setback, type Verdict } from "../answer.ts";
import type { Prompt } from "../prompt.ts";
import { DOCUMENT_RULES, PROFILE_RULES, type Rule } from "./error-rules.ts";
import type { ProviderError } from "./read-error.ts";

interface Failure {
  status: number;
  error: ProviderError;
  retryAfterMs: number | undefined;
  prompt: Prompt;
}

/** An error opens with the provider's own words. Past this many characters it may be quoting the prompt. */
const OWN_WORDS = 16;

/** "Service unavailable", and Anthropic's "overloaded". */
const OVERLOADED = [503, 529];

function findRule({ status, error: { message, codes }, prompt }: Failure): Rule | undefined {
  const isNamed = (rule: Rule): boolean =>
    Boolean(rule.statuses?.includes(status) || rule.codes?.some((code) => codes.includes(code)));
  const named = [...DOCUMENT_RULES, ...PROFILE_RULES].find(isNamed);
  // Phrases are read only where the status says little. A 429's advice may mention spending or max_tokens.
  const readsPhrases = status === 400 || status === 422;
  if (named || !(readsPhrases || status === 429)) return named;

  const sent = `${prompt.instructions ?? ""} ${prompt.text}`.replace(/\s+/g, " ").toLowerCase();
  const mayBeQuoted = (found: RegExpExecArray): boolean => sent.includes(found[0].toLowerCase());
  let mayBeDocuments = false;
  for (const rule of DOCUMENT_RULES) {
    const found = (readsPhrases || rule.is === "too_long") && rule.phrases.exec(message);
    if (found && (found.index < OWN_WORDS || !mayBeQuoted(found))) return rule;
    if (found) mayBeDocuments = true;
  }
  if (mayBeDocuments || !readsPhrases) return undefined;
  // Words that the document also has never block a profile, or one tenant could stop everyone with them.
  return PROFILE_RULES.find(({ phrases }) => phrases.test(message) && !phrases.test(sent));
}

/** Messages are made from the status and fixed words, never from the body. */
export function judgeError(failure: Failure): Verdict {
  const { status, retryAfterMs } = failure;
  const verdict = (is: Exclude<Verdict["is"], "summary">, code: ReasonCode, message: string): Verdict =>
    setback(is, code, `${message} (HTTP ${status}).`);
  const wait = retryAfterMs === undefined ? {} : { retryAfterMs };
  const rule = findRule(failure);
  if (rule) return verdict(rule.is, rule.code, rule.message);
  if (status === 429)
    return { ...verdict("rate_limited", "rate_limited", "The provider's rate limit is reached"), ...wait };
  if (status === 408 || status === 409 || status >= 500) {
    const turnedAway = OVERLOADED.includes(status) ? ({ turnedAway: true } as const) : {};
    const unavailable = verdict("unavailable", "provider_unavailable", "The provider could not answer");
    return { ...unavailable, ...wait, ...turnedAway };
  }
  // A 403 may be about the key, or come from a firewall that dislikes one document.
  if (status === 403)
    return verdict("unexplained", "provider_unauthorized", "The provider forbade the request");
  return verdict("unexplained", "provider_rejected", "The provider refused the request");
}
