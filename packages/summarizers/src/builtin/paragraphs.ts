import { SMALL_PRINT } from "./phrases.ts";

const BULLET = /^(?:[-*•+]|\d{1,2}[.)]) +/;

/** Headings, check lists, tables, rules, stack frames, log lines and prompts. */
const NOT_PROSE =
  /^(?:#{1,6} |[-*] \[[ xX]\]|\||[-=_*]{3}|\*\*[^*]{1,60}\*\*:?$|at \S+ ?\(|File "|#\d+ |\[?\d{4}-\d\d-\d\d[T ]\d|\$ )/;

/** Mail programs wrap at about 72 columns, so a much shorter line was ended on purpose. */
const WRAPPED = 55;

function withoutMarkup(paragraph: string): string {
  return paragraph
    .replace(/<!--[^>]{0,1000}>|<(?:img|\/?details|\/?summary|br)\b[^<>]{0,500}>|\{[a-z]{3,12}\}/g, " ")
    .replace(/(!?)\[([^[\]]{0,200})\]\([^()\s]{1,500}\)/g, (_, image, label) => (image ? "" : label))
    .replace(/\*\*/g, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** A customer may well ask how "to unsubscribe", but small print never says "I". */
function isSmallPrint(paragraph: string): boolean {
  return paragraph.length < 1000 && SMALL_PRINT.test(paragraph) && !/\b(?:i|my)\b/i.test(paragraph);
}

/** Running text, with wrapped lines joined again. */
export function toParagraphs(lines: string[]): string[] {
  const paragraphs: string[][] = [];
  let previous = "";
  for (const raw of lines) {
    const line = NOT_PROSE.test(raw) ? "" : raw;
    const runsOn =
      previous.length >= WRAPPED
        ? previous.length < 2 * WRAPPED && !/[.!?。！？]$/.test(previous)
        : /^\p{Ll}/u.test(line);
    if (line && previous && runsOn && !BULLET.test(line)) paragraphs.at(-1)?.push(line);
    else if (line) paragraphs.push([line.replace(BULLET, "")]);
    previous = line;
  }
  return paragraphs
    .map((paragraph) => withoutMarkup(paragraph.join(" ")))
    .filter((paragraph) => paragraph && !isSmallPrint(paragraph));
}
