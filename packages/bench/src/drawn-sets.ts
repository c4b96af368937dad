import { createHash } from "node:crypto";
import sharp, { type Sharp } from "sharp";

export interface ImageSet {
  name: string;
  images: Buffer[];
}

/** Layers are blended at the size of the finest, and only the result is enlarged. */
const FINEST = 700;

function noise(seed: string, side: number): Promise<Buffer> {
  const data = createHash("shake128", { outputLength: side * side * 3 })
    .update(seed)
    .digest();
  return sharp(data, { raw: { width: side, height: side, channels: 3 } })
    .resize(FINEST)
    .ensureAlpha(0.12)
    .raw()
    .toBuffer();
}

/** Layers of ever finer noise, which compress roughly as a photograph does. */
async function picture(seed: string, width: number, height: number): Promise<Sharp> {
  const raw = { width: FINEST, height: FINEST, channels: 4 } as const;
  const layers = await Promise.all([4, 6, 12, 50, 200, FINEST].map((side) => noise(seed + side, side)));
  const blended = sharp({ create: { ...raw, background: "#888" } }).composite(
    layers.map((input) => ({ input, raw })),
  );
  return sharp(await blended.raw().toBuffer(), { raw }).resize(width, height, { fit: "fill" });
}

async function cutOut(seed: string, side: number): Promise<Buffer> {
  const shape = `<svg width="${side}" height="${side}"><ellipse cx="50%" cy="50%" rx="30%" ry="40%"/></svg>`;
  return (await picture(seed, side, side))
    .composite([{ input: Buffer.from(shape), blend: "dest-in" }])
    .png()
    .toBuffer();
}

/** Stand-ins of the sizes that shops use, so that the benchmark runs anywhere. Real photos are the better test. */
export async function drawnSets(): Promise<ImageSet[]> {
  const photo = async (seed: string, width: number, height: number): Promise<Buffer> =>
    (await picture(seed, width, height)).jpeg({ quality: 90 }).toBuffer();
  const four = (draw: (seed: string) => Promise<Buffer>): Promise<Buffer[]> =>
    Promise.all(["a", "b", "c", "d"].map(draw));
  return [
    { name: "drawn JPEGs, 2 MP", images: await four((seed) => photo(seed, 1300, 1600)) },
    { name: "drawn PNGs, 4 MP", images: await four((seed) => cutOut(seed, 2000)) },
    { name: "drawn JPEGs, 12 MP", images: await four((seed) => photo(seed, 4200, 2800)) },
  ];
}
