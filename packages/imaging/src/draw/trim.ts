import type { Raster } from "../pixels/raster.ts";
import type { Region } from "../pixels/size.ts";

/** How far a channel may stray from the border's colour: more than JPEG noise, less than a white shirt's edge. */
const TOLERANCE = 10;

/**
 * Finds what is inside the border, which is the outer rows and columns that have only the corners' colour.
 * Returns the whole raster if no two corners match, or if it is all border.
 */
export function findSubject(raster: Raster): Region {
  const { width, height } = raster;
  const whole = { left: 0, top: 0, width, height };
  const corners = [0, width - 1, width * (height - 1), width * height - 1];
  const isBorder = corners
    .map((corner) => matcher(raster, corner))
    .find((matches) => corners.filter(matches).length >= 2);
  if (!isBorder) return whole;

  const isBlank = (first: number, count: number, stride: number): boolean => {
    for (let index = 0; index < count; index++) if (!isBorder(first + index * stride)) return false;
    return true;
  };
  let [left, top, right, bottom] = [0, 0, width - 1, height - 1];
  while (top < height && isBlank(top * width, width, 1)) top++;
  if (top === height) return whole;
  while (isBlank(bottom * width, width, 1)) bottom--;
  while (isBlank(top * width + left, bottom - top + 1, width)) left++;
  while (isBlank(top * width + right, bottom - top + 1, width)) right--;
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

/** Tells whether a pixel looks like the one at `reference`. Transparent pixels match whatever their colour. */
function matcher({ data, channels }: Raster, reference: number): (pixel: number) => boolean {
  const alphaOf = (pixel: number): number => (channels === 4 ? (data[pixel * 4 + 3] ?? 0) : 255);
  const near = (pixel: number, channel: number): boolean =>
    Math.abs((data[pixel * channels + channel] ?? 0) - (data[reference * channels + channel] ?? 0)) <=
    TOLERANCE;
  const alpha = alphaOf(reference);
  if (alpha <= TOLERANCE) return (pixel) => alphaOf(pixel) <= TOLERANCE;
  return (pixel) =>
    near(pixel, 0) && near(pixel, 1) && near(pixel, 2) && Math.abs(alphaOf(pixel) - alpha) <= TOLERANCE;
}
