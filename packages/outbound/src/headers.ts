import type { Dispatcher } from "undici";

export type Answer = Dispatcher.ResponseData;

/** The first value, since hosts behind proxies often repeat a header. */
export function header(answer: Answer, name: string): string | undefined {
  const value = answer.headers[name];
  return (Array.isArray(value) ? value[0] : value)?.trim();
}

/** Milliseconds since the epoch, or NaN. Date.parse alone takes almost anything, such as `-1`, for a date. */
export function dateHeader(answer: Answer, name: string): number {
  const value = header(answer, name) ?? "";
  return /\d\d:\d\d:\d\d/.test(value)
    ? Date.parse(/\d{4}$/.test(value) && !/[+-]\d{4}$/.test(value) ? `${value} GMT` : value)
    : Number.NaN;
}
