import { DEFAULT_PRESET } from "@penstock/contracts";
import { makeImage, readImage } from "@penstock/testkit/images";
import { expect, test } from "vitest";
import { createRenderer, planOutputs } from "./index.ts";

test("the default preset gives every planned output at its width, in its format", async () => {
  const renderer = createRenderer({ maxPixels: 1e8, concurrency: 2 });
  const source = await makeImage({ width: 1600, height: 1200 });
  const result = await renderer.render({
    source,
    preset: DEFAULT_PRESET,
    watermarks: new Map(),
    tenant: "a",
  });
  const planned = planOutputs(DEFAULT_PRESET);
  expect(result.value.outputs.map(({ name }) => name)).toEqual(planned.map(({ name }) => name));
  for (const [index, { width, format }] of planned.entries()) {
    expect(await readImage(result.value.outputs[index].data)).toMatchObject({
      width,
      height: width * 0.75,
      format,
    });
  }
});
