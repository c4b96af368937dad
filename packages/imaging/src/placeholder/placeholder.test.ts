import { colourDistance, paintImage, paintQuadrants } from "@penstock/testkit/images";
import { thumbHashToRGBA } from "thumbhash";
import { expect, test } from "vitest";
import { rendered } from "../../fixtures/rendering.ts";

const variants = { small: { widths: [100] } };
const colourOf = async (colourAt) => (await rendered(await paintImage(100, 100, colourAt), variants)).color;
const unhash = ({ thumbhash }) => thumbHashToRGBA(Buffer.from(thumbhash, "base64"));
const inMiddle = (x, y) => Math.max(Math.abs(x - 50), Math.abs(y - 50)) < 25;

test("the ThumbHash shows the source's shape and colours, whatever the preset does to it", async () => {
  const source = await paintQuadrants(900, 450);
  const plain = unhash(await rendered(source, { large: { widths: [800] } }));
  expect(plain.w / plain.h).toBeCloseTo(2, 0);
  expect(plain.rgba[0]).toBeGreaterThan(plain.rgba[2] + 80);
  const cropped = unhash(
    await rendered(source, { dot: { widths: [2], fit: "cover", background: "#000", padding: 0.3 } }),
  );
  expect(colourDistance([...cropped.rgba], [...plain.rgba])).toBeLessThan(24);
});

test("the dominant colour is the one that covers most, not an average", async () => {
  expect(await colourOf((x) => (x < 63 ? [0, 0, 200] : [250, 0, 0]))).toBe("#0000c8");
  expect(await colourOf((x, y) => (inMiddle(x, y) ? [250, 0, 0] : [90, 90, 90]))).toBe("#5a5a5a");
});

test("the shades of one colour outweigh a flat patch that is larger than any of them", async () => {
  expect(await colourOf((x, y) => (x < 35 ? [0, 0, 200] : [150 + y * 0.7, 10, 10]))).toMatch(/^#[a-c].0a0a$/);
});

test("transparent pixels and a white backdrop do not count", async () => {
  expect(await colourOf((x, y) => (inMiddle(x, y) ? [0, 160, 0] : [255, 0, 0, 0]))).toBe("#00a000");
  expect(await colourOf((x, y) => (inMiddle(x, y) ? [0, 160, 0] : [255, 255, 255]))).toMatch(/^#0.a.0.$/);
});

test("a picture that is all white, or shows nothing, is white", async () => {
  expect(await colourOf(() => [255, 255, 255])).toBe("#ffffff");
  expect(await colourOf(() => [0, 0, 0, 0])).toBe("#ffffff");
});
