import { describeBytes, type Limits } from "@penstock/contracts";
import { type InputError, tooLarge } from "../input-error.ts";

/** A parsed value takes many times the memory of its text, so the number of values in a record is limited too. */
export const MAX_VALUES = 500_000;
export const MAX_DEPTH = 200;

/** The most text that one row or record may hold: a document at its limit, with room for markup and escapes. */
export function rowLimit(limits: Limits): number {
  return Math.max(4 * limits.documentBytes, 1024 * 1024);
}

export function rowTooLarge(row: number, limits: Limits): InputError {
  return tooLarge(
    `Row ${row} is over the limit for one row: ${describeBytes(rowLimit(limits))}, ` +
      `${MAX_VALUES.toLocaleString("en")} values or ${MAX_DEPTH} levels of nesting. ` +
      "Shorten or remove it, and check that its quotes are closed.",
  );
}

/** Counts the matches of a global pattern without keeping them in memory. */
export function holdsMoreThan(count: number, pattern: RegExp, text: string): boolean {
  if (text.length <= count) return false;
  let found = 0;
  pattern.lastIndex = 0;
  while (found <= count && pattern.test(text)) found++;
  return found > count;
}
