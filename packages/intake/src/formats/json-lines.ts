import type { Limits } from "@penstock/contracts";
import { rowLimit, rowTooLarge } from "../input-error.ts";
import { textChunks } from "./text.ts";

/** A record and its number. `value` is undefined where the text is not JSON. */
export interface Numbered {
  row: number;
  value: unknown;
}

/** Parsed, a value takes many times the memory of its text, so their number is bounded too. */
export const MAX_VALUES = 500_000;

const LONG_NUMBER = /[:,[]\s*-?\d{16}/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.e+-]*|[[{,]/gi;

export async function* jsonLines(file: string, limits: Limits): AsyncGenerator<Numbered[]> {
  let rest = "";
  let row = 0;
  const numbered = (lines: string[]): Numbered[] =>
    lines
      .filter((line) => line.trim() !== "")
      .map((line) => {
        row++;
        if (holdsTooManyValues(line)) throw rowTooLarge(row, limits);
        return { row, value: parseJson(line) };
      });

  for await (const chunk of textChunks(file)) {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    if (lines[0].length > rowLimit(limits)) throw rowTooLarge(row + 1, limits);
    rest = lines.pop() ?? "";
    yield numbered(lines);
  }
  yield numbered([rest]);
}

/** An id too long for a number stays text. */
export function parseJson(line: string): unknown {
  const exact = LONG_NUMBER.test(line)
    ? line.replace(TOKEN, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token))
    : line;
  try {
    // Lines cut from an array keep their commas, and joined files their byte order marks.
    return JSON.parse(exact.trim().replace(/,$/, ""));
  } catch {
    return undefined;
  }
}

function holdsTooManyValues(line: string): boolean {
  if (line.length <= MAX_VALUES) return false;
  let count = 0;
  for (const _token of line.matchAll(TOKEN)) if (++count > MAX_VALUES) return true;
  return false;
}
