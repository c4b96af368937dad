import { isBarcode, isCardNumber } from "./card-networks.ts";
import { isLabelledHarmless, type Masker, matcherAt, replaceJudged } from "./masker.ts";

// What people and mail programs put between groups of digits. A quoted line starts with ">".
const GAP = String.raw`[\s\u200b\u00ad.>\u2010-\u2015\u2212-]{1,4}`;
const CARD_WORD =
  "(?<![a-z])(?:cards?|cc|pan|visa|master ?card|amex|maestro|discover|diners|jcb|unionpay|" +
  "(?:kredit)?karten?|carte|tarjeta|carta|cart[aã]o|kaart)(?:number|nummer|no|(?![a-z]))|卡|カード";
const EXPIRY = String.raw`(?:0?[1-9]|1[0-2]) ?[/|-] ?(?:20)?[2-4]\d(?![/.-]?\d)`;
const SHORT_EXPIRY = String.raw`(?:0[1-9]|1[0-2])[2-4]\d(?!\d)`;
const EXPIRY_LABEL = String.raw`(?:exp[a-z]{0,8}\.?(?: date)?|valid (?:thru|until)|gültig bis)[\s:]{0,3}`;
const FIELD_GAP = String.raw`[\s,;|/:(-]{1,4}`;
const CODE_LABEL =
  "cv[vc]2?|cvn|card (?:security|verification) (?:code|value|number)|kartenprüf(?:nummer|ziffer)|cryptogramme";
// These also name other codes, so they count only in a text that speaks of a card.
const VAGUE_CODE_LABEL =
  "security (?:code|number)|csc|cid|(?:code|digits|number) on the back|sicherheitscode|prüf(?:nummer|ziffer)|" +
  "code de sécurité|c[oó]digo de seguridad";

/** 13 to 19 digits. They start a run of digits, or a group of four or more in a longer run. */
const CANDIDATE = new RegExp(
  String.raw`[2-68](?<!\d\d)(?:(?=\d{3})|(?<!\d${GAP}\d))(?:(?:${GAP})?\d){12,18}`,
  "g",
);
/** The lengths of the groups in which cards are printed. */
const PRINTED_GROUPS = /^(?:4,4,4,[1-4]|4,4,4,4,[1-3]|4,6,[45]|4,3,3,3)$/;
const MENTIONS_CARD = new RegExp(CARD_WORD, "i");

const followsCardWord = matcherAt(String.raw`(?<=(?:${CARD_WORD})[^\d]{0,40})`);
const touchesCardWord = matcherAt(`(?<=(?:${CARD_WORD})[_-]?)`);
const precedesCardDetails = matcherAt(`${FIELD_GAP}(?:(?:${EXPIRY_LABEL})?${EXPIRY}|${CODE_LABEL})`);
// The digits are part of a UUID, a code such as ORD-123, a decimal or a phone number. A log writes a line break as \n.
const startsInsideToken = matcherAt(String.raw`(?<=[a-z_+]|[a-z\d]-|\d\.|\b0,)(?<!\\[nrt])`);
const endsInsideToken = matcherAt(String.raw`(?!exp|cv[vc])[a-z_]|[.-]\d|-[a-f\d]{4}`);
// Tracking numbers and IBANs are printed in fours too. A year before a card, or an expiry after it, is not such a group.
const groupEndsAt = matcherAt(
  String.raw`(?<=(?<![\w/.:-])(?:[a-z\d]{2}\d\d|\d[a-z\d]{3}))(?<!(?<!\d\s)20\d\d)`,
);
const groupStartsAt = matcherAt(String.raw`(?!${SHORT_EXPIRY}(?!\s\d{4}))\d{4}(?![\d/-])`);
// Another digit follows after a space, and it does not start an expiry.
const continuesRun = matcherAt(String.raw` \d(?!\d? ?/)`);

/** Matches a label and its code, and captures the label. */
const labelledCode = (labels: string): RegExp =>
  new RegExp(
    String.raw`((?<![a-z])(?:${labels})\)?(?:[ _-](?:code|number|no|is|was|ist|lautet|est|es)){0,2}[\s"'.:=#(-]{0,5})\d{3,4}(?![.,/-]?\d)`,
    "gi",
  );
const CLEAR_CODE = labelledCode(CODE_LABEL);
const ANY_CODE = labelledCode(`${CODE_LABEL}|${VAGUE_CODE_LABEL}`);
const ANY_EXPIRY = `(?:${EXPIRY_LABEL})?(?:${EXPIRY}|${SHORT_EXPIRY})`;
const NO_AMOUNT = String.raw`(?![.,/-]?\d|[a-z]| ?(?:[€$£%]|eur|usd|gbp|dollar))`;
/** A code without a label stands after the card's expiry, before it, or between the card and the end of a sentence. */
const CODE_AFTER_CARD = new RegExp(
  String.raw`(\[card number\]${FIELD_GAP})(?:(${ANY_EXPIRY}${FIELD_GAP}(?:code:? )?|code:? )\d{3,4}${NO_AMOUNT}|` +
    String.raw`(?!${SHORT_EXPIRY})\d{3,4}(?=${FIELD_GAP}${ANY_EXPIRY}|[.,;)]? ?$|[.,;)] ))`,
  "gim",
);

/** Masks card numbers and their security codes. */
export const maskCards: Masker = (given, mask) => {
  let lastEnd = Number.NEGATIVE_INFINITY;
  const text = replaceJudged(given, CANDIDATE, (match, start) => {
    if (followsGroup(given, match, start, lastEnd)) return undefined;
    const end = cardEnd(given, match, start);
    if (end === undefined) return undefined;
    lastEnd = end;
    return { end, text: mask("card number") };
  });
  const hasCard = lastEnd > 0;
  if (!hasCard && text.search(ANY_CODE) < 0) return text;
  const labelled = text.replace(
    MENTIONS_CARD.test(text) ? ANY_CODE : CLEAR_CODE,
    (_code, label) => label + mask("security code"),
  );
  return labelled.replace(
    CODE_AFTER_CARD,
    (_code, card, expiry = "") => card + expiry + mask("security code"),
  );
};

/** Tells whether `match` is the middle of a longer number. The card that ended at `lastEnd` is not part of one. */
function followsGroup(text: string, match: string, start: number, lastEnd: number): boolean {
  const gap = gapBetweenFours(match);
  const before = start - gap.length;
  return gap !== "" && before > lastEnd && text.startsWith(gap, before) && groupEndsAt(text, before);
}

/** Returns where the card that starts `match` ends. The match may run on into an expiry or another number. */
function cardEnd(text: string, match: string, start: number): number | undefined {
  if (startsInsideToken(text, start) && !touchesCardWord(text, start)) return undefined;
  let digits = "";
  for (let end = start + 1; end <= start + match.length; end++) {
    if (!isDigitAt(text, end - 1)) continue;
    digits += text[end - 1];
    if (digits.length < 13 || isDigitAt(text, end)) continue;
    if (isCardNumber(digits) && readsAsCard(text, start, end, digits)) return end;
  }
  return undefined;
}

/** One number in ten passes the Luhn check by chance, so the way it is written and its neighbours decide. */
function readsAsCard(text: string, start: number, end: number, digits: string): boolean {
  const written = text.slice(start, end);
  const groups = written.split(/\D+/);
  const isUnbroken = groups.length === 1;
  // A mail program may have wrapped the line in the middle of a group.
  const isPrinted = [written, written.replace(/\r?\n[> ]*/, "")].some(hasPrintedGroups);
  // Visa numbers of 13 digits are rare, and German EANs have the same length and first digit.
  if (digits.length === 13 && (isBarcode(digits) || !followsCardWord(text, start))) return false;
  if ((isUnbroken || isPrinted) && precedesCardDetails(text, end)) return true;
  if (endsInsideToken(text, end) || isBarcode(groups[0] ?? "")) return false;
  if (isLabelledHarmless(text, start) && !(isPrinted && followsCardWord(text, start))) return false;
  if (isUnbroken) return true;
  if (!isPrinted)
    return /^[\d\s>]+$/.test(written) && followsCardWord(text, start) && !continuesRun(text, end);
  const gap = gapBetweenFours(written);
  const next = end + gap.length;
  const goesOn = gap !== "" && text.startsWith(gap, end) && groupStartsAt(text, next);
  return !goesOn || startsAnotherCard(text, next);
}

/** Returns what separates the first two groups if both have four digits, and "" otherwise. */
function gapBetweenFours(written: string): string {
  return /^\d{4}(\D+)\d{4}\D/.exec(written)?.[1] ?? "";
}

function startsAnotherCard(text: string, start: number): boolean {
  return isCardNumber(text.slice(start, start + "0000 0000 0000 0000".length).replace(/\D/g, ""));
}

function hasPrintedGroups(written: string): boolean {
  return PRINTED_GROUPS.test(String(written.split(/\D+/).map((group) => group.length)));
}

function isDigitAt(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return code >= 48 && code <= 57;
}
