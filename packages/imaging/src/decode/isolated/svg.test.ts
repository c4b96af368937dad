import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { paintImage } from "@penstock/testkit/images";
import { expect, onTestFinished, test } from "vitest";
import { refusal, thumbnail } from "../../../fixtures/rendering.ts";

const svg = (attributes, body) =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${body}</svg>`);
const slow = svg(
  'viewBox="0 0 10 10"',
  `<filter id="f"><feTurbulence baseFrequency="9" numOctaves="9"/></filter>${'<rect width="10" height="10" filter="url(#f)"/>'.repeat(5000)}`,
);

test.each(['viewBox="0 0 1.5 1"', 'width="30mm" height="20mm"', 'width="150000" height="100000"'])(
  "an SVG with %s is drawn sharply at the width asked for",
  async (attributes) => {
    const { width, height, pixel } = await thumbnail(svg(attributes, '<rect width="50%" height="100%"/>'), {
      widths: [1200],
    });
    expect([width, height]).toEqual([1200, 800]);
    expect([pixel(598, 400)[3], pixel(601, 400)[3]]).toEqual([255, 0]);
  },
);

test("a wide SVG is drawn tall enough for a cover crop", async () => {
  const source = svg('viewBox="0 0 40 10"', '<rect width="40" height="10"/>');
  expect(await thumbnail(source, { fit: "cover", widths: [300] })).toMatchObject({ width: 300, height: 300 });
});

test("an SVG is recognized behind a byte order mark, a comment and a doctype", async () => {
  const prologue = '\ufeff<?xml version="1.0"?>\n<!-- <html> -->\n<!DOCTYPE svg [<!ENTITY side "4">]>\n';
  const source = Buffer.concat([
    Buffer.from(prologue),
    svg('width="4" height="4"', '<rect width="&side;" height="4"/>'),
  ]);
  expect((await thumbnail(source)).pixel(50, 50)).toEqual([0, 0, 0, 255]);
});

test("an SVG shows the images that it embeds, and loads none from a file or a server", async () => {
  const red = await paintImage(8, 8, () => [255, 0, 0]);
  const folder = await mkdtemp(join(tmpdir(), "penstock-svg-"));
  await writeFile(join(folder, "red.png"), red);
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end(red);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(async () => {
    server.close();
    await rm(folder, { recursive: true });
  });

  const links = [
    `data:image/png;base64,${red.toString("base64")}`,
    `file://${folder}/red.png`,
    `${folder}/red.png`,
    `http://127.0.0.1:${server.address().port}/red.png`,
  ];
  const images = links.map((link, x) => `<image x="${x}" width="1" height="1" href="${link}"/>`);
  const { pixel } = await thumbnail(svg('viewBox="0 0 4 1"', images.join("")));
  expect([12, 37, 62, 87].map((x) => pixel(x, 12)[3])).toEqual([255, 0, 0, 0]);
  expect(requests).toEqual([]);
});

test("an SVG that is cut short is refused", async () => {
  expect(await refusal(svg('width="4" height="4"', "<rect/>").subarray(0, -9))).toMatchObject({
    code: "decode_failed",
  });
});

// The limit counts processor time, which passes slowly on a busy machine.
test("an SVG that would take many minutes to draw is refused, naming the limit", {
  timeout: 150_000,
}, async () => {
  expect(await refusal(slow, { widths: [1200] })).toEqual({
    code: "decode_failed",
    message: expect.stringContaining("10 seconds"),
  });
});

// Left to draw, it would run for 10 seconds.
test("giving up a render stops the drawing", { timeout: 9000 }, async () => {
  await expect(refusal(slow, { widths: [1200] }, { signal: AbortSignal.timeout(300) })).rejects.toMatchObject(
    { name: "TimeoutError" },
  );
});

test("drawings that overlap, or follow one that was given up, each get their own picture", async () => {
  const draw = async (red) =>
    (await thumbnail(svg('viewBox="0 0 1 1"', `<rect width="1" height="1" fill="rgb(${red},0,0)"/>`))).pixel(
      5,
      5,
    )[0];
  expect(await draw(10)).toBe(10);
  await expect(refusal(slow, {}, { signal: AbortSignal.timeout(100) })).rejects.toThrow();
  expect(await Promise.all([20, 30, 40].map(draw))).toEqual([20, 30, 40]);
  expect(await Promise.all([50, 60, 70].map(draw))).toEqual([50, 60, 70]);
});
