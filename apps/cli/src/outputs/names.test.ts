import fc from "fast-check";
import { expect, test } from "vitest";
import { createNamer } from "./names.ts";

const names = (...refs) => {
  const nameOf = createNamer();
  return refs.map((ref) => nameOf({ ref, position: 1 }));
};

test("ordinary refs keep their names", () => {
  expect(names("SKU-1", "shoes/red boot.JPG", "café", "東京")).toEqual([
    "SKU-1",
    "shoes_red_boot",
    "café",
    "東京",
  ]);
  expect(createNamer()({ ref: "SKU-1", position: 2 })).toBe("SKU-1-2");
});

test("no ref names a path, a hidden file, an option or a device", () => {
  expect(names("../x", "..", "/etc/y", ".git", "-rf", "C:\\z", "CON", "lpt¹")).toEqual([
    "x",
    "item",
    "etc_y",
    "git",
    "rf",
    "C_z",
    "CON_",
    "lpt1_",
  ]);
});

test("refs that a disk would take for the same get different names", () => {
  expect(names("A", "a", "a/b", "a_b", "é", "e\u0301", "A")).toEqual([
    "A",
    "a.2",
    "a_b",
    "a_b.4",
    "é",
    "é.6",
    "A.7",
  ]);
});

test("whatever the refs hold, names are short, safe and distinct without regard to case or normalization", () => {
  const pieces = fc.constantFrom(
    "a",
    "A",
    ".",
    "/",
    "2",
    "-",
    "ß",
    "ẞ",
    "ss",
    "ς",
    "σ",
    "é",
    "e\u0301",
    "\ufe0f",
    "한".repeat(90),
  );
  const ref = fc.oneof(
    fc.string({ unit: pieces, maxLength: 3 }),
    fc.string({ unit: "binary", maxLength: 300 }),
  );
  const items = fc.array(fc.record({ ref, position: fc.integer({ min: 1, max: 3 }) }), {
    maxLength: 60,
    size: "max",
  });
  const property = fc.property(items, (given) => {
    const all = given.map(createNamer());
    for (const name of all) {
      expect(name).toMatch(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*(\.\d+)?$/u);
      expect(Buffer.byteLength(name.normalize("NFD"))).toBeLessThanOrEqual(255);
    }
    for (const fold of [(name) => name.toLowerCase(), (name) => name.toUpperCase()]) {
      expect(new Set(all.map((name) => fold(name).normalize("NFD"))).size).toBe(all.length);
    }
  });
  fc.assert(property, { seed: 1 });
});
