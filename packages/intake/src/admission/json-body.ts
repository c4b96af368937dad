import { type RequestResult, refuse } from "@penstock/contracts";
import iconv from "iconv-lite";

export interface JsonBody {
  bytes: Uint8Array;
  charset: string;
}

const code = (character: string): number => character.charCodeAt(0);
const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = [...'"\\,[{'].map(code);

/** JSON comes in the encodings of Unicode alone. */
export function isJsonCharset(charset: string): boolean {
  return /^utf-/i.test(charset) && iconv.encodingExists(charset);
}

/** Counts what starts a value or a field, outside strings. */
function countValues(json: string): number {
  let count = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const next = json.charCodeAt(index);
    if (next === QUOTE) inString = !inString;
    else if (next === BACKSLASH) index++;
    else if (!inString && (next === COMMA || next === BRACKET || next === BRACE)) count++;
  }
  return count;
}

/** No body is an empty object. A tiny value takes twenty times the memory of its text, so their number is limited. */
export function parseJsonBody(
  { bytes, charset }: JsonBody,
  mostValues = Number.POSITIVE_INFINITY,
): RequestResult<object> {
  const json = iconv.decode(bytes, charset) || "{}";
  if (json.length > mostValues && countValues(json) > mostValues)
    return refuse("too_many_items", "The request holds too many values. Send it as a file, to /v1/imports.");
  try {
    const value: unknown = JSON.parse(json);
    if (typeof value === "object" && value) return { ok: true, value };
  } catch {
    // The parser's own message would quote the body.
  }
  return refuse("invalid_body", "The body is not a valid JSON object.");
}
