// The table is our own because the libraries for checkout forms match too much for running text: they take every
// number that starts with 6 for Maestro, and one that starts with 1800, as Unix times do, for JCB.
const NETWORKS: Record<string, { prefix: RegExp; lengths: number[] }> = {
  Visa: { prefix: /^4/, lengths: [13, 16, 19] },
  Mastercard: { prefix: /^(?:5[1-5]|222[1-9]|22[3-9]|2[3-6]|27[01]|2720)/, lengths: [16] },
  "American Express": { prefix: /^3[47]/, lengths: [15] },
  "Diners Club": { prefix: /^3(?:0[0-5]|095|[689])/, lengths: [14, 16] },
  Discover: { prefix: /^6(?:011|4[4-9]|5)/, lengths: [16, 19] },
  JCB: { prefix: /^35(?:2[89]|[3-8])/, lengths: [16, 19] },
  UnionPay: { prefix: /^62/, lengths: [16, 17, 18, 19] },
  Maestro: { prefix: /^(?:5018|5020|5038|5893|6304|6759|676[1-3])/, lengths: [16, 18, 19] },
  Mir: { prefix: /^220[0-4]/, lengths: [16] },
  RuPay: { prefix: /^(?:508|60[6-8]|8[12])/, lengths: [16] },
  Elo: { prefix: /^(?:5041|506[67]|509|636[23])/, lengths: [16] },
};
const RULES = Object.values(NETWORKS);

/** Tells whether the digits have a network's prefix, one of that network's lengths, and the right Luhn digit. */
export function isCardNumber(digits: string): boolean {
  return (
    passesLuhn(digits) &&
    RULES.some(({ prefix, lengths }) => lengths.includes(digits.length) && prefix.test(digits))
  );
}

/** Tells whether the digits have the length and check digit of an EAN, a GTIN-14 or a pallet's SSCC. */
export function isBarcode(digits: string): boolean {
  return [8, 13, 14, 18].includes(digits.length) && checksum(digits, (digit) => 3 * digit) === 0;
}

function passesLuhn(digits: string): boolean {
  return checksum(digits, (digit) => (digit > 4 ? 2 * digit - 9 : 2 * digit)) === 0;
}

/** Adds the digits up modulo 10, with `weigh` applied to every second one from the right. */
function checksum(digits: string, weigh: (digit: number) => number): number {
  let sum = 0;
  for (let place = 0; place < digits.length; place++) {
    const digit = digits.charCodeAt(digits.length - 1 - place) - 48;
    sum += place % 2 === 1 ? weigh(digit) : digit;
  }
  return sum % 10;
}
