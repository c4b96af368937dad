import { compile } from "html-to-text";
import { Parser } from "htmlparser2";

// Deeper nesting would overflow the stack, and parsing it takes quadratic time.
const MAX_DEPTH = 800;
const SLICE = 16 * 1024;
const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];

const convert = compile({
  wordwrap: false,
  limits: { maxInputLength: Number.POSITIVE_INFINITY },
  selectors: [
    { selector: "a", options: { ignoreHref: true } },
    ...["img", "head", "nav", "noscript", "svg", "template", "hr"].map((selector) => ({
      selector,
      format: "skip",
    })),
    ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
    { selector: "ul", options: { itemPrefix: "- " } },
    { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    ...["td", "th"].map((selector) => ({
      selector,
      format: "inlineSurround",
      options: { prefix: "", suffix: " " },
    })),
  ],
});

/** Undefined if the markup is nested too deeply to convert. */
export function htmlToText(html: string): string | undefined {
  if (isTooDeep(html)) return undefined;
  return convert(html)
    .split("\n")
    .map((line) => line.replaceAll("\u00A0", " ").trimEnd())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n");
}

function isTooDeep(html: string): boolean {
  if (html.length < 3 * MAX_DEPTH) return false;
  let depth = 0;
  let deepest = 0;
  const parser = new Parser({
    onopentagname() {
      deepest = Math.max(deepest, ++depth);
    },
    onclosetag() {
      depth--;
    },
  });
  for (let start = 0; start < html.length && deepest <= MAX_DEPTH; start += SLICE) {
    parser.write(html.slice(start, start + SLICE));
  }
  return deepest > MAX_DEPTH;
}
