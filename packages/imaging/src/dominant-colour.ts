import type { Raster } from "./raster.ts";

interface Shade {
  red: number;
  green: number;
  blue: number;
  weight: number;
}

/** Shades nearer than this, in RGB, are one colour to the eye: the light and dark parts of a shirt. */
const SAME_COLOUR = 56;
/** Only the heaviest shades are tried as the middle of the dominant colour. */
const CANDIDATES = 24;
const WHITE_FROM = 238;
/** A subject smaller than this share of the picture is a speck on white, not a product on a backdrop. */
const MIN_SUBJECT = 0.04;

/** The colour that covers most of an RGBA sample, leaving out what is transparent or a white backdrop. */
export function dominantColour(sample: Raster): string {
  const all = shadesOf(sample);
  const subject = all.filter(({ red, green, blue }) => Math.min(red, green, blue) < WHITE_FROM);
  const onBackdrop = hasWhiteCorners(sample) && total(subject) >= MIN_SUBJECT * total(all);
  const shades = (onBackdrop ? subject : all).sort((a, b) => b.weight - a.weight);

  const [colour] = shades
    .slice(0, CANDIDATES)
    .map((middle) => blend(shades.filter((shade) => distance(shade, middle) < SAME_COLOUR)))
    .sort((a, b) => b.weight - a.weight);
  if (!colour) return "#ffffff";
  return `#${Buffer.from([colour.red, colour.green, colour.blue].map(Math.round)).toString("hex")}`;
}

function shadesOf({ data }: Raster): Shade[] {
  const bins = new Map<number, Shade[]>();
  for (let at = 0; at < data.length; at += 4) {
    const pixel = data.readUInt32BE(at);
    const weight = pixel & 255;
    if (weight === 0) continue;
    const key = (pixel & 0xf0f0f000) >>> 8;
    const bin = bins.get(key) ?? [];
    bin.push({ red: pixel >>> 24, green: (pixel >>> 16) & 255, blue: (pixel >>> 8) & 255, weight });
    bins.set(key, bin);
  }
  return [...bins.values()].map(blend);
}

/** Three of the four, since a model or a shadow often reaches into one. */
function hasWhiteCorners({ data, width }: Raster): boolean {
  const corners = [0, width * 4 - 4, data.length - width * 4, data.length - 4];
  return corners.filter((at) => Math.min(...data.subarray(at, at + 4)) >= WHITE_FROM).length >= 3;
}

function blend(shades: Shade[]): Shade {
  const weight = total(shades);
  const mean = { red: 0, green: 0, blue: 0, weight };
  for (const shade of shades) {
    mean.red += (shade.red * shade.weight) / weight;
    mean.green += (shade.green * shade.weight) / weight;
    mean.blue += (shade.blue * shade.weight) / weight;
  }
  return mean;
}

function total(shades: Shade[]): number {
  return shades.reduce((sum, { weight }) => sum + weight, 0);
}

function distance(a: Shade, b: Shade): number {
  return Math.sqrt((a.red - b.red) ** 2 + (a.green - b.green) ** 2 + (a.blue - b.blue) ** 2);
}
