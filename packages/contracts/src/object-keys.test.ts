import fc from "fast-check";
import { expect, test } from "vitest";
import { outputKey, outputName, parseOutputKey, uploadKey } from "./object-keys.ts";
import { Format } from "./presets.ts";

const image = "0123456789abcdef".repeat(2);

test("a key gives back the output that it was made for, whatever the variant is called", () => {
  const output = fc.record({
    variant: fc.stringMatching(/^[a-z0-9][a-z0-9_-]{0,20}$/),
    width: fc.integer({ min: 1, max: 8192 }),
    generation: fc.stringMatching(/^[0-9a-f]{8}$/),
    format: fc.constantFrom(...Format.options),
  });
  fc.assert(
    fc.property(output, (id) => {
      expect(parseOutputKey(outputKey("shop", image, outputName(id)))).toEqual({ ...id });
    }),
    { seed: 1 },
  );
});

test.each([
  uploadKey("shop", image),
  `shop/${image}/../uploads/card-1.ab.jpg`,
  `../${image}/card-1.ab.jpg`,
  `shop/${image}/card-1.ab.jpg\n`,
])("%j is not an output's key", (key) => {
  expect(parseOutputKey(key)).toBeUndefined();
});
