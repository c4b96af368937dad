import { readFile } from "node:fs/promises";
import {
  colourDistance,
  makeImage,
  paintImage,
  paintQuadrants,
  QUADRANTS,
  readImage,
} from "@penstock/testkit/images";
import sharp from "sharp";
import { expect, test } from "vitest";
import { rendered, thumbnail } from "../../fixtures/rendering.ts";

const quadrants = await paintQuadrants(96, 64);
const upright = () => sharp(quadrants).removeAlpha();

async function expectQuadrants(source, tolerance = 6) {
  const { width, height, pixel } = await thumbnail(source, { widths: [48] });
  expect([width, height]).toEqual([48, 32]);
  const seen = [pixel(12, 8), pixel(36, 8), pixel(12, 24), pixel(36, 24)];
  expect(
    colourDistance(
      seen.flat(),
      QUADRANTS.flatMap((colour) => [...colour, 255]),
    ),
  ).toBeLessThanOrEqual(tolerance);
}

test.each([
  [1, 0, false],
  [2, 0, true],
  [3, 180, false],
  [4, 180, true],
  [5, 90, true],
  [6, 270, false],
  [7, 270, true],
  [8, 90, false],
])("a JPEG with EXIF orientation %i comes out upright", async (orientation, angle, mirrored) => {
  const turned = await upright().rotate(angle).toBuffer();
  await expectQuadrants(await sharp(turned).flop(mirrored).withMetadata({ orientation }).jpeg().toBuffer());
});

test.each([
  [
    "a rotated AVIF",
    () => upright().rotate(270).withMetadata({ orientation: 6 }).avif({ quality: 90, effort: 0 }),
  ],
  ["a Display P3 JPEG", () => upright().withIccProfile("p3").jpeg({ quality: 95 })],
  ["a JPEG tagged as sRGB", () => upright().withIccProfile("srgb").jpeg({ quality: 95 })],
  ["a 16-bit PNG", () => upright().toColourspace("rgb16").png()],
  ["a 16-bit TIFF", () => upright().toColourspace("rgb16").tiff({ compression: "lzw" })],
  ["a palette PNG", () => upright().png({ palette: true })],
  ["a WebP", () => upright().webp({ quality: 95 })],
])("%s has the right colours in sRGB", async (_name, make) => {
  await expectQuadrants(await make().toBuffer());
});

test("a CMYK JPEG has the right colours, with or without its profile", async () => {
  const muted = [180, 110, 80];
  const flat = sharp(await paintImage(16, 16, () => muted)).removeAlpha();
  for (const cmyk of [flat.clone().withIccProfile("cmyk"), flat.clone()]) {
    const source = await cmyk.toColourspace("cmyk").jpeg().toBuffer();
    expect((await sharp(source).metadata()).space).toBe("cmyk");
    expect(colourDistance((await thumbnail(source)).pixel(8, 8), muted)).toBeLessThan(16);
  }
});

test("a grey PNG keeps its level and its transparency", async () => {
  const source = await sharp(await paintImage(8, 8, () => [90, 90, 90, 128]))
    .toColourspace("b-w")
    .png()
    .toBuffer();
  expect((await thumbnail(source)).pixel(4, 4)).toEqual([90, 90, 90, 128]);
});

// The quadrants as a phone stores them: in Display P3, on their side, with the rotation in both irot and EXIF.
test("a HEIC comes out upright and in sRGB", async () => {
  await expectQuadrants(await readFile(new URL("../../fixtures/quadrants.heic", import.meta.url)));
});

// By ITU-R BT.2408, a signal of 38% is 26 nits on both HDR curves, beside a white of 203.
test.each([
  ["Display P3", 12, 13, [200, 60, 60], [217, 42, 52]],
  ["PQ", 9, 16, [97, 97, 97], [100, 100, 100]],
  ["HLG", 9, 18, [97, 97, 97], [100, 100, 100]],
])("an AVIF that names %s by code points is converted", async (_name, primaries, transfer, stored, shown) => {
  const source = await sharp(await paintImage(16, 16, () => stored))
    .removeAlpha()
    .withIccProfile("srgb")
    .avif({ quality: 100, effort: 0 })
    .toBuffer();
  // sharp writes no code points, so they take the place of the profile.
  source.set([...Buffer.from("nclx"), 0, primaries, 0, transfer, 0, 6, 0x80], source.indexOf("colrrICC") + 4);
  expect(colourDistance((await thumbnail(source)).pixel(8, 8), shown)).toBeLessThan(5);
});

test.each([
  [24, 64],
  [32, -64],
])("a BMP of %i bits and height %i is upright and opaque", async (bits, height) => {
  const { pixel } = await readImage(quadrants);
  const rows = Array.from({ length: 64 }, (_, y) =>
    Array.from({ length: 96 }, (_, x) => [...pixel(x, y).slice(0, 3).reverse(), 0].slice(0, bits / 8)),
  );
  const header = new Int32Array([0, 0, 54, 40, 96, height, 1 + (bits << 16), 0, 0, 0, 0, 0, 0]);
  const pixels = Buffer.from((height > 0 ? rows.reverse() : rows).flat(2));
  await expectQuadrants(Buffer.concat([Buffer.from("BM"), Buffer.from(header.buffer), pixels]), 0);
});

test.each(["gif", "webp", "tiff"])("a %s of several frames gives its first", async (format) => {
  const frames = [quadrants, await paintImage(96, 64, () => [0, 0, 0])];
  const source = await sharp(frames, { join: { animated: true } })
    .toFormat(format, { quality: 95 })
    .toBuffer();
  expect((await sharp(source).metadata()).pages).toBe(2);
  await expectQuadrants(source);
});

test.each(["webp", "avif", "png", "jpeg"])(
  "a white cut-out over hidden black has no dark fringe in %s",
  async (format) => {
    const source = await paintImage(400, 400, (x, y) =>
      Math.hypot(x - 200, y - 200) < 150 ? [255, 255, 255] : [0, 0, 0, 0],
    );
    const { pixel } = await thumbnail(source, { formats: [format] });
    expect([pixel(0, 0)[3], pixel(50, 50)[3]]).toEqual([format === "jpeg" ? 255 : 0, 255]);
    const onWhite = Array.from(
      { length: 100 },
      (_, x) => 255 - ((255 - pixel(x, 35)[1]) * pixel(x, 35)[3]) / 255,
    );
    expect(Math.min(...onWhite)).toBeGreaterThan(245);
  },
);

test("a JPEG with stray bytes succeeds with a warning", async () => {
  const clean = await upright().jpeg().toBuffer();
  const strayAt = (at) => Buffer.concat([clean.subarray(0, at), Buffer.alloc(40, 7), clean.subarray(at)]);
  const source = strayAt(clean.indexOf(Buffer.from([0xff, 0xc4])));
  await expectQuadrants(source);
  await expectQuadrants(strayAt(-2));
  expect((await rendered(source, { a: { widths: [48] } })).warnings).toMatchObject([
    { code: "irregular_jpeg" },
  ]);
  expect((await rendered(clean, { a: { widths: [48] } })).warnings).toEqual([]);
});

test("location and other metadata are gone from every format", async () => {
  const exif = { IFD0: { Artist: "private" }, IFD3: { GPSLatitude: "51/1 30/1 0/1" } };
  const source = await sharp(await makeImage())
    .keepXmp()
    .withExif(exif)
    .withIccProfile("p3")
    .toBuffer();
  const { outputs } = await rendered(source, {
    a: { widths: [64], formats: ["webp", "jpeg", "avif", "png"] },
  });
  const kinds = async (data) =>
    Object.keys(await sharp(data).metadata()).filter((key) => /^(exif|icc|xmp)$/.test(key));
  expect(await kinds(source)).toHaveLength(3);
  for (const { data } of outputs) expect(await kinds(data)).toEqual([]);
});

test.each([
  [1, 1, 1, 1],
  [600, 20_000, 491, 16_383],
  [20_000, 2, 1200, 1],
])("a source of %i by %i comes out %i by %i", async (width, height, ...expected) => {
  const { outputs } = await rendered(await makeImage({ width, height }), { a: { widths: [1200] } });
  for (const { data } of outputs) {
    const size = await sharp(data).metadata();
    expect([size.width, size.height]).toEqual(expected);
  }
});
