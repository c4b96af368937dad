import { type Result, refuse, type Warning } from "@penstock/contracts";
import sharp from "sharp";
import { dropOpaqueAlpha, type Raster, resize, toRaster } from "./raster.ts";
import { area, type Size } from "./size.ts";
import { sniff } from "./sniff.ts";

export interface Decoded {
  raster: Raster;
  warnings: Warning[];
}

/** An image whose header has been read and found within the limit. Its size is the upright one. */
export interface Source extends Size {
  decode(size: Size): Promise<Result<Decoded>>;
}

export async function openSource(bytes: Buffer, maxPixels: number): Promise<Result<Source>> {
  const format = await sniff(bytes);
  if (!format.ok) return format;
  const damaged = refuse("decode_failed", "The image is damaged or incomplete.");
  const options = { limitInputPixels: false, autoOrient: true, failOn: "error" } as const;
  const header = await sharp(bytes, options)
    .metadata()
    .catch(() => undefined);
  if (!header) return damaged;
  if (area(header) > maxPixels) return refuse("image_too_large", `The limit is ${maxPixels} pixels.`);
  const decode = async (size: Size): Promise<Result<Decoded>> => {
    const raster = await toRaster(resize(sharp(bytes, options), size)).catch(() => undefined);
    return raster ? { ok: true, value: { raster: await dropOpaqueAlpha(raster), warnings: [] } } : damaged;
  };
  return { ok: true, value: { ...header.autoOrient, decode } };
}
