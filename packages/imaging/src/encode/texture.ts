import type { Raster } from "../pixels/raster.ts";

const PROBES = 1024;
/** Steps of the golden ratio spread the probes evenly without lining up with a pattern in the picture. */
const STEP = 0.618_033_988_7;
/** How much a pixel's green must differ from its neighbours' to count as detail. */
const CONTRAST = 6;
const TEXTURED_SHARE = 0.28;

/** Whether much of a raster is fine detail, such as fabric or foliage, rather than smooth or flat. */
export function isTextured({ data, width, height, channels }: Raster): boolean {
  let detailed = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    const x = Math.floor(((probe * STEP) % 1) * (width - 1));
    const y = Math.floor((probe / PROBES) * (height - 1));
    const at = (y * width + x) * channels + 1;
    const green = data[at] ?? 0;
    const [right, below] = [data[at + channels] ?? green, data[at + width * channels] ?? green];
    if (Math.abs(green - right) + Math.abs(green - below) >= CONTRAST) detailed++;
  }
  return detailed >= TEXTURED_SHARE * PROBES;
}
