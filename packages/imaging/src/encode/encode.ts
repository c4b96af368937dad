import type { Format } from "@penstock/contracts";
import type { Sharp, WebpOptions } from "sharp";
import { fromRaster, type Raster } from "../pixels/raster.ts";
import { area } from "../pixels/size.ts";
import { isTextured } from "./texture.ts";

/** Takes 40% of the time of libwebp's default for 4% more bytes. An effort of 1 would add another 10%. */
const WEBP: WebpOptions = { effort: 2 };

/**
 * With more than 192 levels of alpha libwebp compresses that plane twice, to compare filters: a quality of 85
 * leaves 136. libwebp's "picture" preset saves the bytes that the low effort costs on cut-outs.
 */
const TRANSPARENT_WEBP: WebpOptions = { ...WEBP, alphaQuality: 85, preset: "picture" };

/** In a smaller JPEG, the standard Huffman tables are themselves a noticeable part of the file. */
const SMALL_JPEG_PIXELS = 100_000;

const ENCODERS: Record<Format, (raster: Raster, quality: number) => Sharp> = {
  webp: (raster, quality) =>
    fromRaster(raster).webp({ ...(raster.channels === 4 ? TRANSPARENT_WEBP : WEBP), quality }),
  jpeg: (raster, quality) =>
    fromRaster(raster)
      .flatten({ background: "#fff" })
      .jpeg({ quality, optimiseCoding: !suitsStandardTables(raster, quality) }),
  // The lowest effort takes under half the time. It costs few bytes on texture, but a third more on flat areas.
  avif: (raster, quality) => fromRaster(raster).avif({ quality, effort: isTextured(raster) ? 0 : 1 }),
  // PNG ignores the quality, because sharp would then reduce the picture to 256 colours.
  png: (raster) => fromRaster(raster).png({ adaptiveFiltering: true, compressionLevel: 4 }),
};

export function encode(raster: Raster, format: Format, quality: number): Promise<Buffer> {
  return ENCODERS[format](raster, quality).toBuffer();
}

/**
 * Fitting Huffman tables to a picture doubles the time of encoding and changes no pixel. It saves up to a
 * quarter of a smooth picture's bytes, but about 2% of a textured one's at an ordinary quality.
 */
function suitsStandardTables(raster: Raster, quality: number): boolean {
  return quality >= 70 && quality <= 90 && area(raster) >= SMALL_JPEG_PIXELS && isTextured(raster);
}
