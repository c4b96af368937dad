import { STATUS_CODES } from "node:http";
import { type Fetched, rejected, retry } from "./fetched.ts";
import { type Answer, dateHeader, header } from "./headers.ts";

/** An item is rate limited for a day at most, so no host may make it wait longer. */
const MAX_RETRY_AFTER_MS = 24 * 3600 * 1000;
const TEMPORARY_STATUSES = new Set([206, 408, 421, 425]);

/** Decides whether an answer without a file rejects the item, retries it or slows requests to the host. */
export function judgeStatus(answer: Answer, host: string): Fetched {
  const status = answer.statusCode;
  const answered = `${host} answered ${`${status} ${STATUS_CODES[status] ?? ""}`.trim()}`;
  if (status === 429 || (status === 503 && header(answer, "retry-after"))) {
    const reason = { code: "rate_limited", message: `${answered} and is left alone for a while.` } as const;
    return { status: "throttled", reason, retryAfterMs: retryAfterMs(answer) };
  }
  if (status === 404 || status === 410) return rejected("source_not_found", `${answered}.`);
  if (status === 401 || status === 403) {
    return rejected("source_forbidden", `${answered}. The image is private, or its link has expired.`);
  }
  if (status >= 500 || TEMPORARY_STATUSES.has(status)) return retry("source_unavailable", `${answered}.`);
  return rejected("source_refused", `${answered} instead of sending a file.`);
}

function retryAfterMs(answer: Answer): number | undefined {
  const value = header(answer, "retry-after") ?? "";
  // A date is measured on the host's own clock, which may be far from ours.
  const wait = /^\d+(\.\d+)?$/.test(value)
    ? Number(value) * 1000
    : dateHeader(answer, "retry-after") - (dateHeader(answer, "date") || Date.now());
  return Number.isNaN(wait) ? undefined : Math.min(Math.max(Math.ceil(wait), 0), MAX_RETRY_AFTER_MS);
}
