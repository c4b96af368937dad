import type { Limits } from "@penstock/contracts";
import { holdsMoreThan, MAX_VALUES, rowLimit, rowTooLarge } from "./row-limits.ts";
import { textChunks } from "./text.ts";

/** An integer that a JavaScript number may not hold exactly. It is kept as text. */
export const LONG_INTEGER = /^-?\d{16,}$/;

const MAY_HOLD_LONG_INTEGER = /[:,[] {0,4}-?\d{16}/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.e+-]*/gi;
const VALUE_START = /[[{,]/g;

/** Parses each line that holds a record. A line that is not JSON gives `undefined`. */
export async function* jsonLines(file: string, limits: Limits): AsyncGenerator<unknown[]> {
  let rest = "";
  let count = 0;
  const parsed = (lines: string[]): unknown[] =>
    lines.filter(isRecordLine).map((line) => {
      count++;
      if (holdsMoreThan(2 * MAX_VALUES, VALUE_START, line)) throw rowTooLarge(count, limits);
      return parseLine(line);
    });

  for await (const chunk of textChunks(file)) {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    if (lines[0].length > rowLimit(limits)) throw rowTooLarge(count + 1, limits);
    rest = lines.pop() ?? "";
    yield parsed(lines);
  }
  yield parsed([rest]);
}

/** False for an empty line, a comment, and the Markdown fence around text that was copied from a chat. */
export function isRecordLine(line: string): boolean {
  return !/^\s*(?:\/\/|#|```|$)/.test(line);
}

export function parseLine(line: string): unknown {
  try {
    const exact = MAY_HOLD_LONG_INTEGER.test(line)
      ? line.replace(TOKEN, (token) => (LONG_INTEGER.test(token) ? `"${token}"` : token))
      : line;
    // Lines cut from an array keep their commas, and joined files their byte order marks.
    return JSON.parse(exact.trim().replace(/,$/, ""));
  } catch {
    return undefined;
  }
}
