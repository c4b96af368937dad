import { compile } from "html-to-text";

const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];

const convert = compile({
  wordwrap: false,
  // Deeper nesting would overflow the stack.
  limits: { maxDepth: 800, maxInputLength: Number.POSITIVE_INFINITY },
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

export function htmlToText(html: string): string {
  return convert(html)
    .split("\n")
    .map((line) => line.replaceAll("\u00A0", " ").trimEnd())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n");
}
