/** Where the folder store writes a file before giving it its name. No key starts with it, in any store. */
export const TEMP_FOLDER = ".penstock-tmp";

const NUL_OR_LONE_SURROGATE = /[\0\p{Surrogate}]/u;
const EMPTY_OR_DOTS_SEGMENT = /(^|\/)\.{0,2}(\/|$)/;

/** A key is a relative path that stays below the store's root and has one spelling. */
export function isKey(text: string): boolean {
  return (
    !EMPTY_OR_DOTS_SEGMENT.test(text) && !NUL_OR_LONE_SURROGATE.test(text) && !text.startsWith(TEMP_FOLDER)
  );
}

export function assertKey(text: string): void {
  if (!isKey(text)) throw new TypeError(`${JSON.stringify(text)} is not an object key.`);
}

export function assertPrefix(prefix: string): void {
  if (prefix !== "" && !(prefix.endsWith("/") && isKey(prefix.slice(0, -1)))) {
    throw new TypeError(`${JSON.stringify(prefix)} is not a key prefix.`);
  }
}

/** The folders that hold a key, outermost first, without the root: `a/b/c` gives `a` and `a/b`. */
export function foldersOf(key: string): string[] {
  return [...key.matchAll(/\//g)].map((slash) => key.slice(0, slash.index));
}

const SURROGATE = /[\ud800-\udfff]/;

/** JavaScript orders by UTF-16 units, which agrees with UTF-8 bytes except for surrogate pairs. */
export function byBytes(a: string, b: string): number {
  if (SURROGATE.test(a) || SURROGATE.test(b)) return Buffer.compare(Buffer.from(a), Buffer.from(b));
  return a < b ? -1 : Number(a > b);
}
