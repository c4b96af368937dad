import { countrySpecs, isValidIBAN } from "ibantools";
import { isLabelledHarmless, type Masker, matcherAt, replaceJudged } from "./masker.ts";

const EMAIL =
  /(?<![\p{Script=Latin}\d_.%+-])[\p{Script=Latin}\d_][\p{Script=Latin}\d_.%+'-]{0,63}@(?:[\p{Script=Latin}\d-]{1,63}\.){1,8}\p{Script=Latin}{2,24}/gu;
const IMAGE_FILE = /@\dx\.\w+$/;

/** Masks email addresses, but not file names such as logo@2x.png. */
export const maskEmails: Masker = (text, mask) =>
  text.includes("@")
    ? text.replace(EMAIL, (address) => (IMAGE_FILE.test(address) ? address : mask("email address")))
    : text;

const IBAN_START = /\b[a-z]{2}\d\d(?=(?:[\s-]?[a-z\d]){11})/gi;
const IBAN_BY_LENGTH = Array.from(
  { length: 35 },
  (_, length) => new RegExp(`^(?:[\\s-]?[a-z\\d]){${length}}(?![a-z\\d])`, "i"),
);

/** Masks IBANs that have their country's length and format, and the right check digits. */
export const maskIbans: Masker = (text, mask) =>
  replaceJudged(text, IBAN_START, (match, start) => {
    const length = countrySpecs[match.slice(0, 2).toUpperCase()]?.chars;
    const written = length && IBAN_BY_LENGTH[length]?.exec(text.slice(start, start + 2 * length))?.[0];
    if (!written || !isValidIBAN(written.replace(/[\s-]/g, "").toUpperCase())) return undefined;
    return { end: start + written.length, text: mask("IBAN") };
  });

/** 7 to 15 digits, with the punctuation that phone numbers have, and not inside a longer token. */
const PHONE =
  /(?<![\w+./-]|\d[ :,])(?:\(?\+|\()?\d(?:(?:[ \u00a0]?[()/.-][ \u00a0]?|[ \u00a0])?\d){6,14}(?![\w]|[.:/-]\d)/g;
const PHONE_SHAPES = [
  // International, but not a signed decimal.
  /^\(?\+[1-9](?!\d*\.\d+$)(?:\D*\d){7}/,
  // North American.
  /^(?:1[ .-])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[ .-])[2-9]\d\d[ .-]\d{4}$/,
  // National or after 00, in groups. Without groups it could be any id.
  /^(?=(?:\D*\d){10})\(?0\d{1,4}(?:\)|\s?[/-])?\s?(?<=\D)\d[\d\s]+(?:-\d+)?$/,
  /^0\d(?:\.\d\d){4}$/,
];
const DATE = /^(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})\b/;
const followsPhoneWord = matcherAt(
  String.raw`(?<=\b(?:(?:tele)?phone|tel|tele?fono?|téléphone|teléfono|mobile?|cell|handy|fax|whatsapp|(?:call|text|reach) (?:me|us))` +
    String.raw`(?: ?(?:number|nummer|no|is|on|at|back)){0,2}[\s"'.:=#]{1,5})`,
);

/** Masks numbers that are written as phone numbers, or that the words before them name as one. */
export const maskPhones: Masker = (text, mask) =>
  text.replace(PHONE, (number, start: number) => {
    const isPhone = followsPhoneWord(text, start)
      ? !DATE.test(number)
      : PHONE_SHAPES.some((shape) => shape.test(number)) && !isLabelledHarmless(text, start);
    return isPhone ? mask("phone number") : number;
  });
