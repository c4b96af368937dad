import type { Dispatcher } from "undici";

export type Answer = Dispatcher.ResponseData;

/** Returns a header's first value, since hosts behind proxies often repeat a header. */
export function header(answer: Answer, name: string): string | undefined {
  const value = answer.headers[name];
  return (Array.isArray(value) ? value[0] : value)?.trim();
}

/** Milliseconds since the epoch, or NaN. Date.parse alone takes almost anything, such as `-1`, for a date. */
export function dateHeader(answer: Answer, name: string): number {
  const value = header(answer, name) ?? "";
  if (!/\d\d:\d\d:\d\d/.test(value)) return Number.NaN;
  // The oldest of HTTP's three formats names no zone, and means GMT.
  return Date.parse(value.replace(/ \d{4}$/, "$& GMT"));
}
