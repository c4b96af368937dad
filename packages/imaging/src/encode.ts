import type { Format } from "@penstock/contracts";
import type { Sharp } from "sharp";
import { fromRaster, type Raster } from "./raster.ts";

const ENCODERS: Record<Format, (pipeline: Sharp, quality: number) => Sharp> = {
  webp: (pipeline, quality) => pipeline.webp({ quality, effort: 2 }),
  jpeg: (pipeline, quality) => pipeline.flatten({ background: "#fff" }).jpeg({ quality }),
  avif: (pipeline, quality) => pipeline.avif({ quality, effort: 1 }),
  png: (pipeline) => pipeline.png(),
};

export function encode(raster: Raster, format: Format, quality: number): Promise<Buffer> {
  return ENCODERS[format](fromRaster(raster), quality).toBuffer();
}
