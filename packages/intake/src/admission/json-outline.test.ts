import fc from "fast-check";
import { expect, test } from "vitest";
import { outlineOf } from "./json-outline.ts";

function orBroken(parse: () => unknown): unknown {
  try {
    return parse();
  } catch (error) {
    if (error instanceof SyntaxError) return "broken";
    throw error;
  }
}

function parseByOutline(json: string): unknown {
  const outline = outlineOf({ bytes: Buffer.from(json), charset: "utf-8" }, 10_000);
  if (!outline.ok) return "broken";
  const { value, elementAt } = outline.value;
  const filled = Object.entries(value).map(([name, field]) => [
    name,
    Array.isArray(field) ? field.map(elementAt) : field,
  ]);
  return Object.fromEntries(filled);
}

test("a body read by its outline is what JSON.parse makes of it, whole or damaged", () => {
  const mark = fc.constantFrom(...'"\\,[]{}: \n€', "");
  const value = fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.string({ unit: mark }));
  const body = fc.record({ before: value, items: fc.array(value, { maxLength: 4 }), after: value });
  const property = fc.property(body, fc.nat(1), fc.nat(), mark, fc.nat(1), (given, indent, at, put, cut) => {
    const whole = JSON.stringify(given, null, indent);
    const index = 1 + (at % whole.length);
    for (const json of [whole, whole.slice(0, index) + put + whole.slice(index + cut)])
      expect(orBroken(() => parseByOutline(json))).toEqual(orBroken(() => JSON.parse(json)));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
