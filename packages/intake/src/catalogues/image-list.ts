const EXTENSION = /\.(?:jpe?g|jfif|png|gif|webp|avif|hei[cf]|tiff?|bmp|svg)$/i;
const URL_START = /^(?:(?:https?:)?\/\/|upload:)/i;
const SEPARATOR = /([\s,|;]+)/;
const HARD_SEPARATOR = /[\n\t|]|[,;]\s/;
// What Magento and spreadsheets write where there is no image.
const NO_IMAGE = /^(?:\/?no_selection|n\/?a|#n\/a|null|none|-)?$/i;

export function namesImageFile(source: string): boolean {
  return EXTENSION.test(source.split("?", 1)[0] ?? "");
}

export function startsAsUrl(text: string): boolean {
  return URL_START.test(text);
}

/** A cell's images. Commas and spaces are common inside URLs, so it splits only where a new one starts. */
export function* splitImages(cell: string): Generator<string> {
  const parts = SEPARATOR.test(cell) ? cell.split(SEPARATOR) : [cell];
  let current = parts[0] ?? "";
  for (let index = 1; index < parts.length; index += 2) {
    const [last = "", separator = "", next = ""] = parts.slice(index - 1, index + 2);
    if (current === "" || next === "" || startsAnother(current, last, separator, next)) {
      if (!NO_IMAGE.test(current)) yield current;
      current = next;
    } else {
      // WooCommerce escapes a comma that is part of a URL.
      current = (last.endsWith("\\") ? current.slice(0, -1) : current) + separator + next;
    }
  }
  if (!NO_IMAGE.test(current)) yield current;
}

function startsAnother(current: string, last: string, separator: string, next: string): boolean {
  if (startsAsUrl(next) || separator.includes("\n") || current === "no_selection") return true;
  if (!namesImageFile(last)) return false;
  if (HARD_SEPARATOR.test(separator) || /^\.{0,2}\//.test(next)) return true;
  return !startsAsUrl(current) && (separator.trim() !== "" || /^[\p{L}\p{N}]/u.test(next));
}
