import { createHash } from "node:crypto";
import { colourDistance, makeImage, paintImage, paintQuadrants, QUADRANTS } from "@penstock/testkit/images";
import sharp from "sharp";
import { expect, test } from "vitest";
import { refusal, thumbnail } from "../../fixtures/rendering.ts";

const [RED, GREEN, BLUE] = QUADRANTS.map((colour) => [...colour, 255]);
const WHITE = [255, 255, 255, 255];
const CLEAR = [0, 0, 0, 0];
const red = await paintImage(400, 200, () => RED);
const stripes = await paintImage(600, 200, (x) => [RED, GREEN, BLUE][Math.floor(x / 200)]);
const boxOn = (border) =>
  paintImage(1000, 800, (x, y) => (x >= 100 && x < 300 && y >= 500 && y < 600 ? RED : border));

test.each([
  [{}, 100, 50],
  [{ aspect: 4 }, 50, 25],
  [{ fit: "cover" }, 100, 100],
  [{ fit: "contain", aspect: "4:5" }, 100, 125],
  [{ widths: [1000] }, 400, 200],
  [{ widths: [1000], fit: "cover" }, 200, 200],
  [{ widths: [1000], fit: "contain" }, 400, 400],
])("a source of 400 by 200 under %j is %i by %i", async (variant, width, height) => {
  expect(await thumbnail(red, variant)).toMatchObject({ width, height });
});

test("cover keeps the middle, or the focal point as far as the edges allow", async () => {
  const ends = async (focalPoint?) => {
    const { pixel } = await thumbnail(stripes, { fit: "cover" }, { focalPoint });
    return [pixel(5, 50), pixel(94, 50)];
  };
  expect(await ends()).toEqual([GREEN, GREEN]);
  expect(await ends({ x: 1, y: 0 })).toEqual([BLUE, BLUE]);
  expect(await ends({ x: 1 / 3, y: 0.5 })).toEqual([RED, GREEN]);
});

test("a focal point is a place in the upright source, before trimming", async () => {
  const framed = sharp(stripes).extend({ left: 1400, top: 10, right: 10, bottom: 10, background: "#fff" });
  const turned = sharp(await framed.toBuffer())
    .rotate(270)
    .withMetadata({ orientation: 6 });
  const { pixel } = await thumbnail(
    await turned.toBuffer(),
    { fit: "cover", trim: true },
    { focalPoint: { x: 0.745, y: 0.5 } },
  );
  expect(colourDistance(pixel(50, 50), RED)).toBeLessThan(3);
});

test("attention finds a subject at the side, and takes the middle of a blank picture", async () => {
  const aside = await paintImage(900, 200, (x, y) =>
    Math.hypot(x - 750, y - 100) < 60 ? RED : [128, 128, 128],
  );
  expect((await thumbnail(aside, { fit: "cover", crop: "attention" })).pixel(50, 50)).toEqual(RED);
  const dot = await paintImage(1, 1, () => RED);
  expect((await thumbnail(dot, { fit: "cover", crop: "attention" })).pixel(0, 0)).toEqual(RED);
});

test("contain pads with transparency, with white in JPEG, or with the background", async () => {
  const corner = async (variant) => (await thumbnail(red, { fit: "contain", ...variant })).pixel(2, 2);
  expect((await corner({}))[3]).toBe(0);
  expect(await corner({ formats: ["jpeg"] })).toEqual(WHITE);
  expect(await corner({ background: "#00f" })).toEqual([0, 0, 255, 255]);
  expect(colourDistance(await corner({ background: "#0000ff80" }), [0, 0, 255, 128])).toBeLessThan(2);
});

test("the background shows through a source's transparency", async () => {
  expect((await thumbnail(await boxOn(CLEAR), { background: "#0f0" })).pixel(90, 10)).toEqual([
    0, 255, 0, 255,
  ]);
});

test.each(["inside", "cover", "contain"])("padding under %s is a margin inside the output", async (fit) => {
  const { width, height, pixel } = await thumbnail(await paintQuadrants(300, 300), {
    fit,
    padding: 0.1,
    background: "#fff",
  });
  expect([width, height]).toEqual([100, 100]);
  expect([pixel(9, 20), pixel(10, 20), pixel(89, 20), pixel(90, 20), pixel(20, 9)]).toEqual([
    WHITE,
    RED,
    GREEN,
    WHITE,
    WHITE,
  ]);
});

test.each([
  ["white", WHITE],
  ["black", [0, 0, 0]],
  ["transparent", CLEAR],
])("a %s border is trimmed, and a small subject still gets its full width", async (_name, border) => {
  const { width, height, pixel } = await thumbnail(await boxOn(border), { trim: true });
  expect([width, height, pixel(0, 0), pixel(99, 49)]).toEqual([100, 50, RED, RED]);
});

test("trimming leaves a picture without a border, or with nothing else, as it is", async () => {
  expect(await thumbnail(await paintQuadrants(400, 200), { trim: true })).toMatchObject({
    width: 100,
    height: 50,
  });
  expect(await thumbnail(red, { trim: true })).toMatchObject({ width: 100, height: 50 });
});

function watermarked(mark, settings) {
  const upload = createHash("sha256").update(mark).digest("hex");
  return [{ widths: [200], watermark: { upload, ...settings } }, { watermarks: new Map([[upload, mark]]) }];
}

test.each([
  ["top-left", 3, 3],
  ["top-right", 157, 3],
  ["bottom-left", 3, 77],
  ["bottom-right", 157, 77],
  ["centre", 80, 40],
])("a watermark at %s takes a fifth of the width", async (position, left, top) => {
  const { pixel } = await thumbnail(red, ...watermarked(await paintImage(80, 40, () => BLUE), { position }));
  expect([pixel(left, top), pixel(left + 39, top + 19)]).toEqual([BLUE, BLUE]);
  expect([pixel(left - 1, top), pixel(left + 40, top), pixel(left, top + 20)]).toEqual([RED, RED, RED]);
});

test("a watermark taller than the output is shrunk to fit, and blends by its opacity", async () => {
  const mark = await paintImage(100, 400, () => BLUE);
  const { pixel } = await thumbnail(
    red,
    ...watermarked(mark, { position: "centre", scale: 1, opacity: 0.5 }),
  );
  expect(colourDistance(pixel(100, 0), [130, 50, 130, 255])).toBeLessThan(3);
  expect(pixel(80, 50)).toEqual(RED);
});

test("a watermark that is missing or is no image is named as the cause", async () => {
  const [variant] = watermarked(await makeImage({ seed: "absent" }), {});
  expect(await refusal(red, variant)).toMatchObject({ code: "upload_not_found" });
  expect((await refusal(red, ...watermarked(Buffer.from("hello"), {}))).message).toMatch(
    /watermark.*not an image/,
  );
});
