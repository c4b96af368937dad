const TAGS = "p|div|span|a|b|i|u|em|strong|font|ul|ol|li|table|tr|td|h[1-6]|blockquote|pre|code|body|html";
const CLOSING_TAG = new RegExp(`</(?:${TAGS})>`, "i");
const STARTS_AS_HTML = /^\s*<(?:!doctype html|(?:p|div|html|body|meta)[\s>])/i;
const LINE_BREAK = /<br\s*\/?>/i;

/** `a<b` and `List<String>` are not HTML, and neither is a message that quotes some between backticks. */
export function looksLikeHtml(text: string): boolean {
  if (!text.includes("<")) return false;
  if (STARTS_AS_HTML.test(text)) return true;
  const unquoted = text.replace(/```[^`]*```|`[^`\n]*`|\{(code|noformat)[^{}]{0,40}\}[^{]*/g, "");
  return CLOSING_TAG.test(unquoted) || LINE_BREAK.test(unquoted);
}
