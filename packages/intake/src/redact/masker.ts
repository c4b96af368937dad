/** Counts one value with this name, such as "card number", and returns the text that replaces it. */
export type Mask = (name: string) => string;

/** Returns the text with every value of one kind replaced. Its time must be linear in the length of the text. */
export type Masker = (text: string, mask: Mask) => string;

/** The text from a match's start up to `end` is replaced by `text`. */
export interface Replacement {
  end: number;
  text: string;
}

/**
 * Like `String.replace` with a global pattern, but `judge` decides where each value ends. If it refuses a match,
 * the search goes on from the next character, because a real value may start inside the refused one.
 */
export function replaceJudged(
  text: string,
  pattern: RegExp,
  judge: (match: string, start: number) => Replacement | undefined,
): string {
  let result = "";
  let copied = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const replacement = judge(match[0], match.index);
    pattern.lastIndex = replacement?.end ?? match.index + 1;
    if (!replacement) continue;
    result += text.slice(copied, match.index) + replacement.text;
    copied = replacement.end;
  }
  return result + text.slice(copied);
}

/** Makes a test of whether `pattern` matches at a place in a text. A lookbehind in it examines the text before. */
export function matcherAt(pattern: string): (text: string, index: number) => boolean {
  const sticky = new RegExp(pattern, "iy");
  return (text, index) => {
    sticky.lastIndex = index;
    return sticky.test(text);
  };
}

const OTHER_NUMBERS =
  "order|tracking|shipment|parcel|awb|invoice|ticket|serial|barcode|ean|gtin|upc|isbn|sku|imei|imeisv|iccid|" +
  "transaction|timestamp|trace|iban|bestell(?:ung)?|auftrags?|sendungs?|rechnungs?|artikel|commande|suivi|pedido";

/** Tells whether the words just before a number name it as something harmless, as in `Order no. 123`. */
export const isLabelledHarmless = matcherAt(
  String.raw`(?<=(?<![a-z])(?:${OTHER_NUMBERS})s?[\s_-]?(?:numbers?|nummer|no|nr|id|code|ref)?(?:\.? (?:is|was|ist|lautet))?[\s"'.:=#/(-]{0,5})`,
);
