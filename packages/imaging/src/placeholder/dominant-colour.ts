import type { Raster } from "../pixels/raster.ts";

type Triple = [number, number, number];

/** Pixels of nearly one RGB value. */
interface Shade {
  rgb: Triple;
  /** Where it lies in a space in which distance is how different two colours look. */
  look: Triple;
  weight: number;
}

/** Shades nearer than this are one colour to the eye: the lit and the shaded side of a shirt. */
const SAME_COLOUR = 0.06;
/** Only this many of the commonest shades are tried as the middle of the dominant colour. */
const CANDIDATES = 32;
/** A vivid colour counts up to this much more than a grey that covers the same area. */
const VIVID_BONUS = 0.4;
const WHITE_FROM = 238;
/** A subject smaller than this share of the picture is a speck on white, not a product on a backdrop. */
const MIN_SUBJECT = 0.04;

/** The colour that covers most of an RGBA sample, leaving out what is transparent or a white backdrop. */
export function dominantColour(sample: Raster): string {
  const all = shadesOf(sample);
  const subject = all.filter(({ rgb }) => Math.min(...rgb) < WHITE_FROM);
  const onBackdrop = hasWhiteCorners(sample) && total(subject) >= MIN_SUBJECT * total(all);
  const shades = (onBackdrop ? subject : all).sort((a, b) => b.weight - a.weight);

  let dominant: Shade[] = [];
  for (const middle of shades.slice(0, CANDIDATES)) {
    const colour = shades.filter((shade) => looksAlike(shade, middle));
    if (total(colour) > total(dominant)) dominant = colour;
  }
  if (dominant.length === 0) return "#ffffff";
  const mean = (channel: 0 | 1 | 2): number =>
    Math.round(dominant.reduce((sum, { rgb, weight }) => sum + rgb[channel] * weight, 0) / total(dominant));
  return `#${Buffer.from([mean(0), mean(1), mean(2)]).toString("hex")}`;
}

function shadesOf({ data }: Raster): Shade[] {
  const bins = new Map<number, { red: number; green: number; blue: number; opacity: number }>();
  for (let at = 0; at < data.length; at += 4) {
    const pixel = data.readUInt32BE(at);
    const alpha = pixel & 255;
    if (alpha === 0) continue;
    const key = (pixel >>> 8) & 0xf0f0f0;
    const bin = bins.get(key) ?? { red: 0, green: 0, blue: 0, opacity: 0 };
    bin.red += alpha * (pixel >>> 24);
    bin.green += alpha * ((pixel >>> 16) & 255);
    bin.blue += alpha * ((pixel >>> 8) & 255);
    bin.opacity += alpha;
    bins.set(key, bin);
  }
  return Array.from(bins.values(), ({ red, green, blue, opacity }) => {
    const rgb: Triple = [red / opacity, green / opacity, blue / opacity];
    const vividness = Math.min(1, (Math.max(...rgb) - Math.min(...rgb)) / 128);
    return { rgb, look: lookOf(rgb), weight: opacity * (1 + VIVID_BONUS * vividness) };
  });
}

/** Converts to Oklab, taking sRGB's gamma as 2. Lightness is halved, so that light and shade count as one colour. */
function lookOf(rgb: Triple): Triple {
  const [r, g, b] = [(rgb[0] / 255) ** 2, (rgb[1] / 255) ** 2, (rgb[2] / 255) ** 2];
  const l = Math.cbrt(0.4122 * r + 0.5363 * g + 0.0514 * b);
  const m = Math.cbrt(0.2119 * r + 0.6807 * g + 0.1074 * b);
  const s = Math.cbrt(0.0883 * r + 0.2817 * g + 0.63 * b);
  return [
    (0.2105 * l + 0.7936 * m - 0.0041 * s) / 2,
    1.978 * l - 2.4286 * m + 0.4506 * s,
    0.0259 * l + 0.7828 * m - 0.8087 * s,
  ];
}

function looksAlike({ look: a }: Shade, { look: b }: Shade): boolean {
  return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2 < SAME_COLOUR ** 2;
}

/** Three white corners are enough, since the subject or its shadow often reaches into the fourth. */
function hasWhiteCorners({ data, width }: Raster): boolean {
  const corners = [0, width * 4 - 4, data.length - width * 4, data.length - 4];
  return corners.filter((at) => Math.min(...data.subarray(at, at + 4)) >= WHITE_FROM).length >= 3;
}

function total(shades: Shade[]): number {
  return shades.reduce((sum, { weight }) => sum + weight, 0);
}
