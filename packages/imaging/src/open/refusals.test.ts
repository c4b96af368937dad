import { readFile } from "node:fs/promises";
import { makeImage, paintImage } from "@penstock/testkit/images";
import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { refusal } from "../../fixtures/rendering.ts";
import { refuseUndecodable } from "./refusals.ts";

const bytes = (text) => Buffer.from(text, "latin1");
const noisy = sharp(
  await paintImage(200, 200, (x, y) => [(x * y) % 256, (x * 31) % 256, (x ^ y) % 256]),
).removeAlpha();
const FORMATS = ["jpeg", "png", "webp", "gif", "tiff", "avif"];

test.each([
  ["", "an empty file"],
  ["\n<!DOCTYPE html><html><body><svg></svg></body></html>", "a web page"],
  ['<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>', "XML"],
  ['{"error": "not found"}', "JSON"],
  ["Not found", "text"],
  ["\x1f\x8b\x08\0\0\0\0\0", "GZ"],
  ["\0\x01\x02\xfe\xfd", "unknown kind"],
])("%j is not an image, but %s", async (text, what) => {
  expect(await refusal(bytes(text))).toEqual({
    code: "not_an_image",
    message: expect.stringContaining(what),
  });
});

test.each([
  ["PSD", "8BPS\0\x01"],
  ["ICO", "\0\0\x01\0\x01\0"],
  ["JPEG XL", "\xff\x0a"],
  ["PDF", "%PDF-1.7\n"],
])("%s is refused by name", async (name, signature) => {
  const source = bytes(signature.padEnd(64, "\0"));
  expect(await refusal(source)).toEqual({
    code: "unsupported_format",
    message: expect.stringContaining(name),
  });
});

test("a 12-bit JPEG is refused by name", async () => {
  const source = await makeImage();
  source.set([0xc1, 0, 17, 12], source.indexOf(bytes("\xff\xc0\0\x11")) + 1);
  expect(await refusal(source)).toEqual({
    code: "unsupported_format",
    message: expect.stringContaining("12-bit JPEG"),
  });
});

test.each([...FORMATS.map((format) => [format, {}]), ["jpeg", { progressive: true }]])(
  "a %s %j that is cut short gives no thumbnail",
  async (format, options) => {
    const whole = await noisy.clone().toFormat(format, options).toBuffer();
    for (const length of [60, whole.length * 0.5, whole.length * 0.95]) {
      expect(await refusal(whole.subarray(0, length))).toMatchObject({ code: "decode_failed" });
    }
  },
);

test("a JPEG that was cut short and given an end marker gives no half-grey thumbnail", async () => {
  const whole = await noisy.clone().jpeg().toBuffer();
  const source = Buffer.concat([whole.subarray(0, whole.length / 2), whole.subarray(-2)]);
  expect(await refusal(source)).toMatchObject({ code: "decode_failed" });
});

const heic = await readFile(new URL("../../fixtures/quadrants.heic", import.meta.url));

function bmpHeader(side) {
  return Buffer.concat([
    bytes("BM"),
    Buffer.from(new Int32Array([0, 0, 54, 40, side, side, 0x180001, 0, 0, 0, 0, 0, 0]).buffer),
  ]);
}

test("a HEIC or BMP that is cut short gives no thumbnail", async () => {
  expect(await refusal(heic.subarray(0, -40))).toMatchObject({ code: "decode_failed" });
  expect(await refusal(bmpHeader(100))).toMatchObject({ code: "decode_failed" });
});

test("an image over the limit is refused from its header alone, naming the limit", async () => {
  const jpeg = await makeImage();
  jpeg.set([0x4e, 0x20, 0x4e, 0x20], jpeg.indexOf(bytes("\xff\xc0\0\x11")) + 5);
  const hugeHeic = Buffer.from(heic);
  hugeHeic.set([0, 0, 0x4e, 0x20, 0, 0, 0x4e, 0x20], heic.indexOf("ispe") + 8);
  for (const source of [jpeg, hugeHeic, bmpHeader(20_000)]) {
    expect(await refusal(source)).toEqual({
      code: "image_too_large",
      message: expect.stringMatching(/20000 × 20000.*limit is 20 megapixels/),
    });
  }
});

test("damage anywhere in a file gives a thumbnail or a reason, never an exception", async () => {
  const files = await Promise.all(FORMATS.map((format) => makeImage({ format })));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...files), edits, async (file, changes) => {
      const source = Buffer.from(file);
      for (const [at, value] of changes) source[at % source.length] = value;
      const reason = await refusal(source);
      expect([undefined, "not_an_image", "unsupported_format", "decode_failed", "image_too_large"]).toContain(
        reason?.code,
      );
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("running out of memory is not blamed on the image", () => {
  const error = new Error("vips_tracked: out of memory -- size == 480MB");
  expect(() => refuseUndecodable("png", error)).toThrow(error);
});
