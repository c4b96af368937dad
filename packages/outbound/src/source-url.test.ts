import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSourceUrl } from "./source-url.ts";

const DRIVE = "https://drive.google.com";

test.each([
  ["//shop.test/a.jpg", "https://shop.test/a.jpg"],
  [" HTTP://Bücher.test/a.jpg\n", "http://xn--bcher-kva.test/a.jpg"],
  ["https://www.dropbox.com/s/k/a.jpg?dl=0", "https://www.dropbox.com/s/k/a.jpg?dl=1"],
  ["https://dropbox.com/s/k/a.jpg", "https://dropbox.com/s/k/a.jpg?dl=1"],
  [
    "https://www.dropbox.com/scl/fi/k/a.jpg?rlkey=r&dl=0",
    "https://www.dropbox.com/scl/fi/k/a.jpg?rlkey=r&dl=1",
  ],
  [`${DRIVE}/file/d/1a-B_c/view?usp=sharing`, `${DRIVE}/uc?export=download&id=1a-B_c`],
  [`${DRIVE}/file/u/0/d/1a/view?resourcekey=0-k`, `${DRIVE}/uc?export=download&id=1a&resourcekey=0-k`],
  [`${DRIVE}/open?id=1a`, `${DRIVE}/uc?export=download&id=1a`],
])("%j is fetched as %s", (typed, fetched) => expect(parseSourceUrl(typed).href).toBe(fetched));

test.each([
  "https://notdropbox.com/s/k/a.jpg?dl=0",
  "https://shop.test/file/d/1/view",
  "https://www.dropbox.com/s/k/a.jpg?raw=1",
])("%s is left as it is", (url) => expect(parseSourceUrl(url).href).toBe(url));

test("a URL is encoded once, however often it is parsed", () => {
  const path = fc.string({ unit: fc.constantFrom("%", "2", "5", "0", " ", "é", "猫", "a", "/", "?", "+") });
  fc.assert(
    fc.property(path, (typed) => {
      const once = parseSourceUrl(`https://shop.test/${typed}`).href;
      expect(once).toMatch(/^[!-~]+$/);
      expect(parseSourceUrl(once).href).toBe(once);
    }),
    { seed: 1 },
  );
});
