import sharp from "sharp";
import { type Raster, resize, toRaster } from "../../pixels/raster.ts";
import { area, type Size, scaleBy, scaleToCover, scaleToFit } from "../../pixels/size.ts";
import { MAX_SIDE } from "../../plan/layout.ts";

/** Bounds the pixels of a drawing, whatever its shape. */
export const LARGEST_DRAWING: Size = { width: 6400, height: 5000 };

const DEFAULT_DENSITY = 72;
/** An SVG's own size is reported in whole pixels, which distorts a small one unless it is measured enlarged. */
const MEASURED_SIDE = 2000;

/** Draws an SVG just large enough to cover `box`. It has no base URL, so it can load no file or link. */
export async function drawSvg(file: Buffer, box: Size): Promise<Raster> {
  const own = await sharp(file, { limitInputPixels: false }).metadata();
  const density =
    DEFAULT_DENSITY * Math.min(Math.max(MEASURED_SIDE / Math.max(own.width, own.height), 1), 1000);
  const svg = sharp(file, { limitInputPixels: false, density });
  const measured = await svg.metadata();
  const scale = Math.min(
    scaleToCover(measured, box),
    scaleToFit(measured, { width: MAX_SIDE, height: MAX_SIDE }),
    Math.sqrt(area(LARGEST_DRAWING) / area(measured)),
  );
  return toRaster(resize(svg, scaleBy(measured, scale)));
}
