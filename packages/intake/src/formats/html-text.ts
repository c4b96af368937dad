import { compile } from "html-to-text";
import { Parser } from "htmlparser2";

// Deeper nesting would overflow the stack, and parsing it takes quadratic time.
const MAX_DEPTH = 800;
const SLICE = 16 * 1024;
const UNSEEN = ["img", "head", "nav", "noscript", "svg", "template", "hr"];
const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];
const TAGS = "p|div|span|a|b|i|u|em|strong|font|ul|ol|li|table|tr|td|h[1-6]|blockquote|pre|code|body|html";
const CLOSING_TAG = new RegExp(`</(?:${TAGS})>`, "i");
const STARTS_AS_HTML = /^\s*<(?:!doctype html|(?:p|div|html|body|meta)[\s>])/i;
const LINE_BREAK = /<br\s*\/?>/i;

const convert = compile({
  wordwrap: false,
  limits: { maxInputLength: Number.POSITIVE_INFINITY },
  selectors: [
    { selector: "a", options: { ignoreHref: true } },
    ...UNSEEN.map((selector) => ({ selector, format: "skip" })),
    ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
    { selector: "ul", options: { itemPrefix: "- " } },
    { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    { selector: "td", format: "inlineSurround", options: { prefix: "", suffix: " " } },
    { selector: "th", format: "inlineSurround", options: { prefix: "", suffix: " " } },
  ],
});

/** `a<b` and `List<String>` are not HTML, and neither is a message that quotes some between backticks. */
export function looksLikeHtml(text: string): boolean {
  if (!text.includes("<")) return false;
  if (STARTS_AS_HTML.test(text)) return true;
  const unquoted = text.replace(/```[^`]*```|`[^`\n]*`|\{(code|noformat)[^{}]{0,40}\}[^{]*/g, "");
  return CLOSING_TAG.test(unquoted) || LINE_BREAK.test(unquoted);
}

/** Returns undefined if the markup is nested too deeply to convert. */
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
