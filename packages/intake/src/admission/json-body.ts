import { type RequestResult, refuse } from "@penstock/contracts";
import iconv from "iconv-lite";

export interface JsonBody {
  bytes: Uint8Array;
  charset: string;
}

/** The parser's own message would quote the body. */
export const NOT_JSON = refuse("invalid_body", "The body is not a valid JSON object.");

/** JSON comes in the encodings of Unicode alone. */
export function isJsonCharset(charset: string): boolean {
  return /^utf-/i.test(charset) && iconv.encodingExists(charset);
}

/** No body is an empty object. */
export function parseJsonBody({ bytes, charset }: JsonBody): RequestResult<object> {
  try {
    const value: unknown = JSON.parse(iconv.decode(bytes, charset) || "{}");
    return typeof value === "object" && value ? { ok: true, value } : NOT_JSON;
  } catch {
    return NOT_JSON;
  }
}
