import type { Raster } from "../pixels/raster.ts";
import { type Size, scaleBy, scaleToFit } from "../pixels/size.ts";

const SAMPLE_BOX: Size = { width: 32, height: 32 };

/** Each pixel of a sample averages this many points across and down. */
const POINTS = 4;

/** Makes a tiny RGBA copy. It reads a fixed number of pixels, which is faster than a call to sharp. */
export function sample(raster: Raster): Raster {
  const { width, height } = scaleBy(raster, scaleToFit(raster, SAMPLE_BOX));
  const { data: source, channels } = raster;
  const columns = offsets(width * POINTS, raster.width, channels);
  const rows = offsets(height * POINTS, raster.height, raster.width * channels);
  const data = Buffer.alloc(width * height * 4);

  for (let pixel = 0; pixel < width * height; pixel++) {
    const left = (pixel % width) * POINTS;
    const top = Math.floor(pixel / width) * POINTS;
    let red = 0;
    let green = 0;
    let blue = 0;
    let opacity = 0;
    for (let y = top; y < top + POINTS; y++) {
      for (let x = left; x < left + POINTS; x++) {
        const at = (rows[y] ?? 0) + (columns[x] ?? 0);
        const alpha = channels === 4 ? (source[at + 3] ?? 0) : 255;
        red += alpha * (source[at] ?? 0);
        green += alpha * (source[at + 1] ?? 0);
        blue += alpha * (source[at + 2] ?? 0);
        opacity += alpha;
      }
    }
    if (opacity === 0) continue;
    data[pixel * 4] = Math.round(red / opacity);
    data[pixel * 4 + 1] = Math.round(green / opacity);
    data[pixel * 4 + 2] = Math.round(blue / opacity);
    data[pixel * 4 + 3] = Math.round(opacity / POINTS ** 2);
  }
  return { data, width, height, channels: 4 };
}

/** The byte offsets of `count` evenly spaced points along a side of `length` pixels. */
function offsets(count: number, length: number, stride: number): number[] {
  return Array.from({ length: count }, (_, index) => Math.floor(((index + 0.5) * length) / count) * stride);
}
