const EXTENSION = /\.(?:jpe?g|jfif|png|gif|webp|avif|hei[cf]|tiff?|bmp|svg)$/i;
// A longer cell is left whole, and so rejected for its length.
const MAX_LIST_LENGTH = 256 * 1024;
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

/** Splits a cell into its images. URLs often hold commas and spaces, so it splits only where a new URL starts. */
export function splitImages(cell: string): string[] {
  if (cell.length > MAX_LIST_LENGTH || !SEPARATOR.test(cell)) return NO_IMAGE.test(cell) ? [] : [cell];
  const parts = cell.split(SEPARATOR);
  const images: string[] = [];
  let start = 0;
  for (let index = 1; index <= parts.length; index += 2) {
    const [first = "", last = "", separator = "", next = ""] = [start, index - 1, index, index + 1].map(
      (at) => parts[at],
    );
    if (first !== "" && next !== "" && !startsAnother(first, last, separator, next)) continue;
    // WooCommerce escapes a comma that is part of a URL.
    const image = parts.slice(start, index).join("").replaceAll("\\,", ",");
    if (!NO_IMAGE.test(image)) images.push(image);
    start = index + 1;
  }
  return images;
}

/** `first` and `last` are the words that the image so far starts and ends with. */
function startsAnother(first: string, last: string, separator: string, next: string): boolean {
  if (startsAsUrl(next) || separator.includes("\n") || last === "no_selection") return true;
  if (!startsAsUrl(first) && /[|;]/.test(separator)) return true;
  if (!namesImageFile(last)) return false;
  if (HARD_SEPARATOR.test(separator) || /^\.{0,2}\//.test(next)) return true;
  return !startsAsUrl(first) && (separator.trim() !== "" || /^[\p{L}\p{N}]/u.test(next));
}
