import { DEFAULT_PRESET, Preset } from "@penstock/contracts";
import { makeImage, paintImage, readImage } from "@penstock/testkit/images";
import sharp from "sharp";
import { expect, test } from "vitest";
import { rendered } from "../fixtures/rendering.ts";
import { createRenderer, planOutputs } from "./index.ts";

test("the default preset gives every planned output at its width, in its format", async () => {
  const { outputs } = await rendered(await makeImage({ width: 1600, height: 1200 }), DEFAULT_PRESET.variants);
  const planned = planOutputs(DEFAULT_PRESET);
  expect(outputs.map(({ name }) => name)).toEqual(planned.map(({ name }) => name));
  for (const [index, { width, format }] of planned.entries()) {
    const expected = { width, height: width * 0.75, format };
    expect(outputs[index]).toMatchObject(expected);
    expect(await readImage(outputs[index].data)).toMatchObject(expected);
  }
});

const upload = "c".repeat(64);
const mixed = {
  plain: { widths: [30, 100, 330] },
  crop: { fit: "cover", crop: "attention", aspect: 2, widths: [40, 200], formats: ["avif", "png"] },
  tile: { fit: "contain", trim: true, padding: 0.1, widths: [25, 120], watermark: { upload } },
};
const textured = await paintImage(700, 500, (x, y) =>
  Math.min(x, y, 699 - x, 499 - y) < 40 ? [255, 255, 255] : [(x * y) % 256, (x * 7) % 256, (x ^ y) % 256],
);
const watermarks = new Map([[upload, await makeImage({ format: "png" })]]);

test("an output rendered alone has the bytes that it had in a full render", async () => {
  const source = await sharp(textured).jpeg().toBuffer();
  const full = await rendered(source, mixed, { watermarks });
  for (const output of full.outputs) {
    const alone = await rendered(source, mixed, { watermarks, only: new Set([output.name]) });
    expect(alone).toEqual({ ...full, outputs: [output] });
  }
});

test("neither a focal point nor the order of variants changes the bytes of an output that keeps its name", async () => {
  const before = await rendered(textured, mixed, { watermarks });
  const reordered = Object.fromEntries(Object.entries(mixed).reverse());
  const after = await rendered(textured, reordered, { watermarks, focalPoint: { x: 0, y: 1 } });
  const kept = before.outputs.filter(({ name }) => !name.startsWith("crop"));
  expect(after.outputs).toEqual(expect.arrayContaining(kept));
});

test("outputs that a small source makes the same size are encoded once", async () => {
  const { outputs } = await rendered(await makeImage({ width: 300, height: 200 }), DEFAULT_PRESET.variants);
  expect(outputs.map(({ width }) => width)).toEqual([160, 160, ...Array(8).fill(300)]);
  expect(new Set(outputs.map(({ data }) => data)).size).toBe(4);
});

test("a render that is given up after decoding throws the reason", async () => {
  const controller = new AbortController();
  const stages = [];
  const stage = (name, work) => {
    stages.push(name);
    return work().finally(() => controller.abort("cancelled"));
  };
  await expect(rendered(textured, mixed, { watermarks, stage, signal: controller.signal })).rejects.toBe(
    "cancelled",
  );
  expect(stages).toEqual(["decode", "encode"]);
});

test("closing waits for the renders under way", async () => {
  const renderer = createRenderer({ maxPixels: 1e6, concurrency: 1 });
  const results = [];
  renderer
    .render({ source: textured, preset: Preset.parse({ variants: mixed }), watermarks, tenant: "shop" })
    .then((value) => {
      results.push(value.ok);
    });
  await renderer.close();
  expect(results).toEqual([true]);
});
