import { DEFAULT_PRESET, Preset, parseOutputName } from "@penstock/contracts";
import { expect, test } from "vitest";
import { planOutputs } from "./plan.ts";

const upload = "a".repeat(64);
const point = { x: 0.2, y: 0.7 };
const presetOf = (recipe) => Preset.parse({ variants: { card: { widths: [400], ...recipe } } });
const generation = (recipe, focalPoint?) => planOutputs(presetOf(recipe), focalPoint)[0].generation;

test("outputs are listed by variant, width and format, under names that parse back", () => {
  const planned = planOutputs(DEFAULT_PRESET);
  expect(planned.map(({ variant, width, format }) => `${variant} ${width} ${format}`).slice(0, 5)).toEqual([
    "search 160 webp",
    "search 160 jpeg",
    "search 320 webp",
    "search 320 jpeg",
    "card 400 webp",
  ]);
  expect(planned).toHaveLength(10);
  for (const { name, ...id } of planned) expect(parseOutputName(name)).toEqual(id);
});

test("generations stay the same from one release to the next, since shops have their URLs", () => {
  const full = {
    fit: "cover",
    aspect: "4:3",
    background: "#abc",
    padding: 0.1,
    trim: true,
    watermark: { upload },
  };
  expect([generation({}), generation(full, point)]).toMatchInlineSnapshot(`
    [
      "b6ebe8c989",
      "9e9e2707d4",
    ]
  `);
});

test("each field that changes the pixels changes the generation", () => {
  const generations = [
    {},
    { fit: "cover" },
    { fit: "contain" },
    { fit: "cover", crop: "attention" },
    { aspect: 1 },
    { background: "#fff" },
    { background: "#ffffff80" },
    { padding: 0.1 },
    { trim: true },
    { quality: 79 },
    { watermark: { upload } },
    { watermark: { upload: "b".repeat(64) } },
    { watermark: { upload, position: "centre" } },
    { watermark: { upload, scale: 0.5 } },
    { watermark: { upload, opacity: 0.5 } },
  ].map((recipe) => generation(recipe));
  generations.push(generation({ fit: "cover" }, point), generation({ fit: "cover" }, { ...point, y: 0 }));
  expect(new Set(generations).size).toBe(generations.length);
});

test.each([
  [{ widths: [1, 2], formats: ["avif"] }, {}],
  [{ crop: "attention" }, {}],
  [{ fit: "contain", crop: "attention" }, { fit: "contain" }],
  [{ fit: "cover", aspect: "1:1" }, { fit: "cover" }],
  [{ background: "#FA0" }, { background: "#ffaa00ff" }],
  [{ background: "#12345600" }, {}],
  [{ watermark: { upload, opacity: 0 } }, {}],
])("%j has the generation of %j", (a, b) => {
  expect(generation(a)).toBe(generation(b));
});

test("a focal point counts only for cover crops, where it overrules the strategy", () => {
  expect(generation({}, point)).toBe(generation({}));
  expect(generation({ fit: "contain" }, point)).toBe(generation({ fit: "contain" }));
  expect(generation({ fit: "cover", crop: "attention" }, point)).toBe(generation({ fit: "cover" }, point));
});

test("a preset read back with its keys in another order keeps its generations", () => {
  const reversed = (value) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, each]) => [key, reversed(each)])
            .reverse(),
        )
      : value;
  const preset = presetOf({ fit: "cover", watermark: { upload } });
  expect(planOutputs(reversed(preset), reversed(point))).toEqual(planOutputs(preset, point));
});
