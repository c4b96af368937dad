import { generateKeyPairSync } from "node:crypto";
import { RedactionKind } from "@penstock/contracts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { redact } from "./redact.ts";

const DEFAULTS = ["card", "secret"];
const masked = (text, kinds = DEFAULTS) => redact(text, kinds).text;
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 1000 });

const digits = (length) =>
  fc.string({ unit: fc.constantFrom(..."0123456789"), minLength: length, maxLength: length });
const completed = (start, weigh) => {
  const sum = [...start].reverse().reduce((all, digit, at) => all + (at % 2 ? +digit : weigh(+digit)), 0);
  return start + ((10 - (sum % 10)) % 10);
};
const withLuhn = (start) => completed(start, (digit) => [0, 2, 4, 6, 8, 1, 3, 5, 7, 9][digit]);
const withGtinCheck = (start) => completed(start, (digit) => 3 * digit);
const luhnNumber = (prefix, length) =>
  digits(length - prefix.length - 1).map((rest) => withLuhn(prefix + rest));
const inFours = (number, gap = " ") => number.match(/.{1,4}/g).join(gap);

const VISA = "4111 1111 1111 1111";
const cards = fc.oneof(
  ...["4", "51", "55", "2221", "2720", "6011", "65", "3528", "62", "6759"].map((prefix) =>
    luhnNumber(prefix, 16),
  ),
  ...["34", "37"].map((prefix) => luhnNumber(prefix, 15)),
);
const gaps = fc.constantFrom(
  "",
  " ",
  "  ",
  "-",
  " - ",
  "–",
  ".",
  "\u00a0",
  "\u202f",
  "\n",
  "\r\n",
  "\n> ",
  "\t",
);

describe("cards", () => {
  test("a card and its code are masked, the rest is kept, and one warning counts them", () => {
    expect(
      redact(`My card ${VISA} exp 04/29 CVV 123 is declined, as is 5555555555554444.`, DEFAULTS),
    ).toEqual({
      text: "My card [card number] exp 04/29 CVV [security code] is declined, as is [card number].",
      warning: { code: "redacted", message: "Masked 2 card numbers, 1 security code." },
    });
  });

  test("any network's number is masked, whatever stands between its groups", () => {
    const before = fc.constantFrom(
      "",
      "Use ",
      "(",
      '"',
      "no:",
      "7,",
      "卡号",
      "In 2026 ",
      "04/29 ",
      "94105\n",
      "x\\n",
    );
    const after = fc.constantFrom("", ".", ", please", ")", "\n", " 04/29", " 2 times", "。");
    holds(cards, gaps, before, after, (card, gap, start, end) => {
      const written =
        card.length === 15 ? card.replace(/(.{4})(.{6})/, `$1${gap}$2${gap}`) : inFours(card, gap);
      expect(masked(start + written + end)).toBe(`${start}[card number]${end}`);
    });
  });

  test("a card is masked wherever a mail program wraps it", () => {
    holds(
      luhnNumber("4", 16),
      fc.integer({ min: 1, max: 18 }),
      fc.constantFrom("-", " "),
      (card, at, gap) => {
        const written = inFours(card, gap);
        expect(masked(`Try ${written.slice(0, at)}\n${written.slice(at)} now`)).toBe("Try [card number] now");
      },
    );
  });

  test("a number with one wrong digit is kept", () => {
    holds(cards, fc.integer({ min: 1, max: 9 }), (card, step) => {
      const text = `My card ${card.slice(0, -1)}${(Number(card.at(-1)) + step) % 10}.`;
      expect(redact(text, DEFAULTS)).toEqual({ text });
    });
  });

  test.each([
    [`${VISA} ${VISA}`, "# #"],
    [`${VISA}\n${VISA}`, "#\n#"],
    [`${VISA} 04/29 123 thanks`, "# 04/29 * thanks"],
    [`${VISA} 0429 123`, "# 0429 *"],
    [`${VISA} 123 04/29`, "# * 04/29"],
    [`${VISA}, 123.`, "#, *."],
    [`${VISA} 04/29 250 EUR`, "# 04/29 250 EUR"],
    [`${VISA} gives error code 402`, "# gives error code 402"],
    ["4111111111111111|04|2029|123", "#|04|2029|*"],
    ["3782 822463 10005 CID: 1234", "# CID: *"],
    ['{"cardNumber":"4111111111111111","cvc":"123"}', '{"cardNumber":"#","cvc":"*"}'],
    ["Kreditkarte 4111-1111-1111-1111, Prüfziffer ist 123", "Kreditkarte #, Prüfziffer ist *"],
    ["The CVV is 123", "The CVV is *"],
    ["Visa-4111111111111111", "Visa-#"],
    ["card 41111111\n11111111", "card #"],
    ["card 41 11 11 11 11 11 11 11", "card #"],
    [`The card for this order: ${VISA}`, "The card for this order: #"],
    ["Order 4111111111111111 04/29", "Order # 04/29"],
    ["3056 930902 5904", "#"],
    ["Visa 4222222222222", "Visa #"],
    [inFours(withLuhn("621234567890123456")), "#"],
  ])("%j becomes %j", (text, expected) => {
    expect(masked(text)).toBe(expected.replaceAll("#", "[card number]").replace("*", "[security code]"));
  });
});

describe("other numbers survive every kind of masking", () => {
  const survives = (values) =>
    holds(values, fc.constantFrom("", "See ", "My card was charged. Grafikkarte "), (value, before) => {
      const text = `${before}${value} is late.`;
      expect(redact(text, ["card", "secret", "email", "phone"])).toEqual({ text });
    });
  const sixteen = luhnNumber("4", 16);
  const dates = fc.date({ min: new Date("2000-01-01"), max: new Date("2040-01-01"), noInvalidDate: true });

  test.each([
    ["German EANs", digits(11).map((rest) => withGtinCheck(`4${rest}`))],
    [
      "EANs beside other numbers",
      fc
        .tuple(digits(11), fc.constantFrom(" ", "\n"), digits(3))
        .map(([a, gap, b]) => withGtinCheck(`4${a}`) + gap + b),
    ],
    [
      "lists of short EANs",
      fc
        .array(digits(6), { minLength: 2 })
        .map((list) => list.map((rest) => withGtinCheck(`4${rest}`)).join("\n")),
    ],
    ["GTIN-14s", digits(11).map((rest) => withGtinCheck(`30${rest}`))],
    ["IMEIs", fc.oneof(...["35", "86", "01", "49", "52"].map((prefix) => luhnNumber(prefix, 15)))],
    [
      "UUIDs",
      fc.oneof(
        fc.uuid(),
        sixteen.map((n) => `${n.replace(/(.{8})(.{4})/, "$1-$2-")}-a111-111111111111`),
      ),
    ],
    [
      "labelled order and tracking numbers",
      fc
        .tuple(
          fc.constantFrom(
            "order #",
            "Order no. ",
            "tracking number is ",
            "Bestellnummer: ",
            '"order_id": ',
            "/orders/",
            "ORD-",
          ),
          sixteen,
        )
        .map((parts) => parts.join("")),
    ],
    ["Amazon order numbers", luhnNumber("62", 17).map((n) => n.replace(/(.{3})(.{7})/, "$1-$2-"))],
    [
      "long tracking numbers",
      fc.tuple(sixteen, gaps).map(([n, gap]) => inFours(`9400${n}12`, gap.length === 0 ? "" : " ")),
    ],
    ["a column of short ids", sixteen.map((n) => inFours(`4001${n}4006`, "\n"))],
    ["UPS tracking numbers", sixteen.map((n) => `1Z${n}`)],
    ["IBANs, unless asked for", sixteen.map((n) => inFours(`DE89${n}00`))],
    ["decimals", sixteen.chain((n) => fc.constantFrom(`0.${n}`, `${n}.25`))],
    [
      "timestamps",
      dates.chain((date) => {
        const iso = date.toISOString();
        const german = iso.slice(0, 10).split("-").reverse().join(".");
        const unix = ["", "000", "000000"].map(
          (zeros) => `${date.getTime() + 1e12 * +(date < 1e12)}${zeros}`,
        );
        return fc.constantFrom(
          iso,
          iso.replace(/\D/g, ""),
          `${german} ${german}`,
          `${german} 10:15`,
          ...unix.filter((n) => n < "2"),
        );
      }),
    ],
  ])("%s", (_name, values) => survives(values));

  test("a security code that is no card's is kept", () => {
    expect(masked("The door's security code is 1234.")).toBe("The door's security code is 1234.");
  });
});

describe("secrets", () => {
  // Keys are put together here, so that no scanner finds one in the source.
  const filler = (length, alphabet = "aB3dE6") => alphabet.repeat(length).slice(0, length);

  test.each([
    ["psk_", 43],
    ["sk-", 48],
    ["sk-proj-", 120],
    ["sk-ant-api03-", 95],
    ["sk_live_", 24],
    ["whsec_", 32],
    ["shpat_", 32],
    ["ghp_", 36],
    ["github_pat_", 82],
    ["xoxb-12-", 40],
    ["AIza", 35],
    ["AKIA", 16, "AB23"],
    [`eyJ${filler(20)}.eyJ${filler(20)}.`, 43],
  ])("a key that starts with %s is masked", (prefix, length, alphabet) => {
    expect(masked(`I use "${prefix}${filler(length, alphabet)}". Why?`)).toBe('I use "[API key]". Why?');
  });

  test.each([
    "aws_secret_access_key = ",
    "Authorization: Bearer ",
    '"apiKey": "',
    "?access_token=",
    "My API key is ",
  ])("a key after %j is masked", (name) =>
    expect(masked(`${name}${filler(40)}. Next`)).toBe(`${name}[API key]. Next`),
  );

  const pem = (type, options, encoding) =>
    generateKeyPairSync(type, options)
      .privateKey.export({ format: "pem", ...encoding })
      .trim();
  const keys = [
    pem("ed25519", {}, { type: "pkcs8" }),
    pem("ec", { namedCurve: "P-256" }, { type: "sec1", cipher: "aes-128-cbc", passphrase: "test" }),
    pem("rsa", { modulusLength: 1024 }, { type: "pkcs1" }),
  ];

  test.each(["\n", "\r\n", "\\n", "\n> ", " "])(
    "a private key with %j between its lines is masked",
    (gap) => {
      for (const key of keys)
        expect(masked(`Key: ${key.replaceAll("\n", gap)} Help`)).toBe("Key: [private key] Help");
    },
  );

  test("half a private key is masked, and the text after it is kept", () => {
    expect(masked(`${keys[2].split("\n", 4).join("\n")}\n\nIt is cut off.`)).toBe(
      "[private key]\n\nIt is cut off.",
    );
  });

  test.each([
    "risk-assessment-for-the-quarterly-planning-meeting-2027",
    "api_key = YOUR_API_KEY_GOES_RIGHT_HERE",
    "apiKey: process.env.S3_SECRET_ACCESS_KEY",
    "commit 3f786850e387550fdab836ed7e6dc881de23001b",
    `pk_live_${filler(24)}`,
    `It starts with ${keys[0].split("\n")[0]} and ends with ${keys[0].split("\n").at(-1)}.`,
  ])("text that only resembles a key is kept (%#)", (text) => expect(masked(text)).toBe(text));
});

describe("contact details", () => {
  test.each([
    ["email", "email address", ["dana@acme.example", "jörg.o'neil+a@mail.müller.example"]],
    [
      "iban",
      "IBAN",
      ["DE89 3704 0044 0532 0130 00", "gb82west12345698765432", "FR14 2004 1010 0505 0001 3M02 606"],
    ],
    [
      "phone",
      "phone number",
      [
        "+1 415 555 0134",
        "(415) 555-0134",
        "415.555.0134",
        "+49 (0)30 1234567",
        "020 7946 0958",
        "030/1234567",
        "06.12.34.56.78",
        "+442079460958",
      ],
    ],
  ])("%s is masked only when it is asked for", (kind, name, values) => {
    for (const value of values) {
      expect(masked(`Use ${value} and wait.`, [kind])).toBe(`Use [${name}] and wait.`);
      expect(masked(`Use ${value} and wait.`)).toContain(value);
    }
  });

  test("bare digits are a phone number only after a word that says so", () => {
    expect(masked("Phone: 4155550134, id 4155550134", ["phone"])).toBe(
      "Phone: [phone number], id 4155550134",
    );
  });

  test.each([
    "logo@2x.png",
    "react@18.2.0",
    "DE88 3704 0044 0532 0130 00",
    "+48.8583701",
    "192.168.100.200",
    "Call me on 2027-01-04",
  ])("%s is kept", (text) => expect(masked(text, RedactionKind.options)).toBe(text));
});

test("with no kinds, nothing is masked", () => {
  expect(redact(VISA, [])).toEqual({ text: VISA });
});

test("the warning counts exactly the masks in the text", () => {
  const piece = fc.oneof(
    cards,
    gaps,
    fc.constantFrom("cvv ", "123", "04/29", "card", "a@b.example", "+1 415 555 0134", "😀"),
  );
  holds(fc.array(piece), (pieces) => {
    const { text, warning } = redact(pieces.join(""), RedactionKind.options);
    const counted = (warning?.message.match(/\d+/g) ?? []).reduce((sum, count) => sum + Number(count), 0);
    expect(counted).toBe(text.split("[").length - 1);
    expect(text === pieces.join("")).toBe(counted === 0);
  });
});

test.each(["4", "4 ", "4111 ", "a", "a.", "a@", "eyJ-", "-----BEGIN ", "api_key=", "DE00 ", "(+1"])(
  "a card is found after a megabyte of %j",
  (unit) => {
    const text = unit.repeat(1e6 / unit.length);
    expect(masked(`${text}, and ${VISA}`, RedactionKind.options).slice(-18)).toBe(" and [card number]");
  },
);
