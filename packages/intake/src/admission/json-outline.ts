import { type RequestResult, refuse } from "@penstock/contracts";
import iconv from "iconv-lite";
import { type JsonBody, parseJsonBody } from "./json-body.ts";

// Parsed whole, a 39 MB body took seven times its size in memory. So its items are cut out, and parsed one at a time.

const code = (character: string): number => character.charCodeAt(0);
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\,[]{}'].map(code);
const SPACES = [..." \t\r\n"].map(code);
/** Inside the body's object, and inside one of its fields. */
const LIST_DEPTH = 2;

const TOO_MANY = refuse(
  "too_many_items",
  "The request holds too many values. Send it as a file, to /v1/imports.",
);

interface Outline {
  /** The body, in whose fields each element of a list is replaced with the place where it stands. */
  value: object;
  /** Parses the element at such a place. Throws a SyntaxError if it is not JSON. */
  elementAt(place: unknown): unknown;
}

/** The index of the quote that ends the string which starts at `start`. */
function endOfString(json: Buffer, start: number): number {
  let index = start + 1;
  while (index < json.length && json[index] !== QUOTE) index += json[index] === BACKSLASH ? 2 : 1;
  return index;
}

/** Only finds where elements start and end. Whether they and the rest are valid is left to JSON.parse. */
function cutOutElements(json: Buffer, mostValues: number): string | undefined {
  let outline = "";
  let from = 0;
  let depth = 0;
  let values = 0;
  let inList = false;
  for (let index = 0; index < json.length && values <= mostValues; index++) {
    const next = json[index];
    const closes = next === CLOSE_LIST || next === CLOSE_OBJECT;
    if (next === QUOTE) {
      index = endOfString(json, index);
    } else if (next === OPEN_LIST || next === OPEN_OBJECT) {
      values++;
      if (++depth !== LIST_DEPTH) continue;
      inList = next === OPEN_LIST;
      outline += json.toString("utf8", from, index + 1);
      from = index + 1;
    } else if (closes || next === COMMA) {
      if (inList && depth === LIST_DEPTH) {
        const isBlank = json.subarray(from, index).every((byte) => SPACES.includes(byte));
        outline += (isBlank ? "" : `[${from},${index}]`) + String.fromCharCode(next as number);
        from = index + 1;
      }
      if (closes) depth--;
      else values++;
    }
  }
  return values > mostValues ? undefined : outline + json.toString("utf8", from);
}

/** A tiny value takes twenty times the memory of its text, so their number is limited. */
export function outlineOf({ bytes, charset }: JsonBody, mostValues: number): RequestResult<Outline> {
  const json = /^utf-8$/i.test(charset)
    ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    : Buffer.from(iconv.decode(bytes, charset));
  const text = cutOutElements(json, mostValues);
  if (text === undefined) return TOO_MANY;
  const outline = parseJsonBody({ bytes: Buffer.from(text), charset: "utf-8" });
  const elementAt = (place: unknown): unknown =>
    JSON.parse(json.toString("utf8", ...(place as [number, number])));
  return outline.ok ? { ok: true, value: { value: outline.value, elementAt } } : outline;
}
