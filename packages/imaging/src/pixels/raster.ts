import sharp, { type Sharp } from "sharp";
import { type Size, sameSize } from "./size.ts";

/** Upright 8-bit sRGB pixels. The fourth channel is alpha, not premultiplied. */
export interface Raster extends Size {
  data: Buffer;
  channels: 3 | 4;
}

export function fromRaster({ data, width, height, channels }: Raster): Sharp {
  return sharp(data, { raw: { width, height, channels }, limitInputPixels: false });
}

export async function toRaster(pipeline: Sharp): Promise<Raster> {
  const { data, info } = await pipeline.raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: info.channels === 4 ? 4 : 3 };
}

export function resize(pipeline: Sharp, { width, height }: Size): Sharp {
  return pipeline.resize(width, height, { fit: "fill" });
}

export async function resizeRaster(raster: Raster, size: Size): Promise<Raster> {
  return sameSize(raster, size) ? raster : toRaster(resize(fromRaster(raster), size));
}

/** Many PNGs carry an alpha channel that hides nothing, and it would slow every later step. */
export async function dropOpaqueAlpha(raster: Raster): Promise<Raster> {
  if (raster.channels === 3) return raster;
  const { data } = raster;
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 255) return raster;
  return toRaster(fromRaster(raster).removeAlpha());
}
