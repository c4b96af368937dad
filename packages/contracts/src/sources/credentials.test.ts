import fc from "fast-check";
import { expect, test } from "vitest";
import { isMasked, maskCredentials, maskRef } from "./credentials.ts";

test.each([
  ["https://ann:secret@h/a@2x.jpg", "https://***@h/a@2x.jpg"],
  ["https://secret@h:8080", "https://***@h:8080"],
  ["https://ann@shop.example:se@cret@h/a.jpg", "https://***@h/a.jpg"],
  ["https://ann:se/cr#et@h/a@2x.jpg", "https://***@h/a@2x.jpg"],
  ["//ann:1234@h/a.jpg", "//***@h/a.jpg"],
  ["FTP://ann:secret@h/a.jpg", "FTP://***@h/a.jpg"],
  ["https//ann:secret@h/a.jpg", "https//***@h/a.jpg"],
  ["https:/ann:secret@h/a.jpg", "https:/***@h/a.jpg"],
  ["ann:secret@h/a.jpg", "***@h/a.jpg"],
  ["https://proxy/?url=http://ann:secret@h/a.jpg", "https://proxy/?url=http://***@h/a.jpg"],
  ["https://ann:secretsecret…", "https://***…"],
])("%s is shown as %s", (source, shown) => {
  expect(maskCredentials(source)).toBe(shown);
});

test.each([
  "https://h/a@2x.jpg",
  "https://h:8080/a@2x.jpg",
  "https://[::1]:8080/a@2x.jpg",
  "https://h?by=ann@shop.example",
  "https://h/fit//a@2x.jpg",
  "icons/a@2x.png",
  "C:\\icons\\a@2x.png",
])("%s has nothing to hide", (source) => {
  expect(maskCredentials(source)).toBe(source);
});

test("whatever a URL's parser takes for its credentials is hidden, in a source and in a ref", () => {
  const part = fc.string({ unit: fc.constantFrom(..."Z7:@%[ é"), minLength: 1, maxLength: 400 });
  const property = fc.property(part, part, (user, password) => {
    const url = `https://${user}:${password}@h/a@2x.jpg`;
    for (const shown of [maskCredentials(url), maskRef(url)]) {
      expect(shown).toBe("https://***@h/a@2x.jpg");
      expect([isMasked(shown), maskRef(shown)]).toEqual([true, shown]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
