import type { Format } from "@penstock/contracts";
import type { Sharp, WebpOptions } from "sharp";
import { fromRaster, type Raster } from "./raster.ts";

/** Takes 40% of the time of libwebp's default for 4% more bytes. An effort of 1 would cost three times as many. */
const WEBP: WebpOptions = { effort: 2 };

/**
 * With more than 192 levels of alpha libwebp compresses that plane twice, to compare filters: a quality of 85
 * leaves 136. The preset wins back the bytes that a low effort loses on the flat areas of cut-outs.
 */
const TRANSPARENT_WEBP: WebpOptions = { ...WEBP, alphaQuality: 85, preset: "picture" };

const ENCODERS: Record<Format, (pipeline: Sharp, quality: number, transparent: boolean) => Sharp> = {
  webp: (pipeline, quality, transparent) =>
    pipeline.webp({ ...(transparent ? TRANSPARENT_WEBP : WEBP), quality }),
  jpeg: (pipeline, quality) => pipeline.flatten({ background: "#fff" }).jpeg({ quality }),
  avif: (pipeline, quality) => pipeline.avif({ quality, effort: 1 }),
  // A quality would turn it into a palette of 256 colours.
  png: (pipeline) => pipeline.png(),
};

export function encode(raster: Raster, format: Format, quality: number): Promise<Buffer> {
  return ENCODERS[format](fromRaster(raster), quality, raster.channels === 4).toBuffer();
}
