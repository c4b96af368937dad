import { stripVTControlCharacters } from "node:util";

// Control characters, and Unicode's marks of direction, which would reorder whatever is printed after them.
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Removes from users' text everything that a terminal would take as a command. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(UNPRINTABLE, "");
}

/** The same on one line, cut to `length` characters. */
export function oneLine(text: string, length = Number.POSITIVE_INFINITY): string {
  const line = printable(text.replace(/[\t-\r\u2028\u2029]+/g, " "));
  if (line.length <= length) return line;
  return `${line.slice(0, length - 1).replace(/\p{Surrogate}$/u, "")}…`;
}

export function indented(text: string, margin = "  "): string {
  return text.replace(/^(?=.)/gm, margin);
}

/** Also escapes DEL and the 8-bit control characters, which JSON.stringify leaves as they are. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}
