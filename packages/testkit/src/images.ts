import { createHash } from "node:crypto";
import sharp from "sharp";

interface ImageOptions {
  width?: number;
  height?: number;
  seed?: number | string;
  format?: "jpeg" | "png" | "webp" | "avif" | "gif" | "tiff";
}

const GRID = 4;

/**
 * A picture of coloured blocks. The same options give the same bytes, and another seed gives other
 * bytes: at any size in JPEG, PNG and WebP, which carry the seed as metadata.
 */
export function makeImage(options: ImageOptions = {}): Promise<Buffer> {
  const { width = 64, height = 48, seed = 0, format = "jpeg" } = options;
  const colours = createHash("sha384").update(String(seed)).digest();
  return sharp(colours, { raw: { width: GRID, height: GRID, channels: 3 } })
    .resize(width, height, { fit: "fill", kernel: "nearest" })
    .withXmp(`<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="${colours.toString("hex", 0, 8)}"/>`)
    .toFormat(format)
    .toBuffer();
}

type Rgba = [red: number, green: number, blue: number, alpha: number];

/** A PNG whose every pixel is chosen by `colourAt`. Alpha is 255 where it is left out. */
export function paintImage(
  width: number,
  height: number,
  colourAt: (x: number, y: number) => readonly number[],
): Promise<Buffer> {
  const data = Buffer.alloc(width * height * 4, 255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) data.set(colourAt(x, y), (y * width + x) * 4);
  }
  return sharp(data, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();
}

export interface ReadImage {
  format: string;
  width: number;
  height: number;
  pixel(x: number, y: number): Rgba;
}

/** Decodes an output as it is stored, applying no orientation and no colour profile. */
export async function readImage(bytes: Buffer): Promise<ReadImage> {
  const { format, compression, width, height } = await sharp(bytes).metadata();
  const data = await sharp(bytes, { ignoreIcc: true }).ensureAlpha().raw().toBuffer();
  return {
    format: compression === "av1" ? "avif" : format,
    width,
    height,
    pixel: (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)] as Rgba,
  };
}

/** Red and green above blue and yellow: shows any turn, mirroring or shift of colour. */
export const QUADRANTS = [
  [220, 40, 40],
  [40, 180, 60],
  [40, 60, 220],
  [240, 220, 60],
] as const;

export function paintQuadrants(width: number, height: number): Promise<Buffer> {
  return paintImage(
    width,
    height,
    (x, y) => QUADRANTS[Number(y >= height / 2) * 2 + Number(x >= width / 2)] ?? [],
  );
}

/** The largest difference in any channel that both colours have. */
export function colourDistance(a: readonly number[], b: readonly number[]): number {
  return Math.max(...a.map((level, channel) => Math.abs(level - (b[channel] ?? level))));
}
