import type { Result, Warning } from "@penstock/contracts";
import sharp, { type Metadata, type SharpOptions } from "sharp";
import { refuseUndecodable } from "../open/refusals.ts";
import type { SourceFormat } from "../open/sniff.ts";
import { type Raster, resize, toRaster } from "../pixels/raster.ts";
import type { Size } from "../pixels/size.ts";
import { isSrgb } from "./icc.ts";
import { endsInGrey, IRREGULAR_JPEG, refuseRareJpeg } from "./jpeg.ts";

export type Decoded = Raster & { warnings?: Warning[] };

/** Decodes with sharp, which shrinks JPEG and WebP while it loads them. */
export async function decodeWithSharp(
  bytes: Buffer,
  format: SourceFormat,
  header: Metadata,
  size: Size,
): Promise<Result<Decoded>> {
  const ignoreIcc = header.space === "srgb" && header.icc !== undefined && (await isSrgb(header.icc));
  const read = (failOn: SharpOptions["failOn"]): Promise<Raster> =>
    toRaster(resize(sharp(bytes, { failOn, ignoreIcc, autoOrient: true, limitInputPixels: false }), size));

  try {
    // A warning usually means damage, but libtiff also warns about every private tag.
    return { ok: true, value: await read(format === "tiff" ? "error" : "warning") };
  } catch (error) {
    const refusal = refuseFile(bytes, format, error);
    if (format !== "jpeg") return refusal;
    // Browsers show a JPEG with stray bytes, so it is read again, leniently, unless it is cut short.
    try {
      if (await endsInGrey(bytes, header)) return refusal;
      return { ok: true, value: { ...(await read("error")), warnings: [IRREGULAR_JPEG] } };
    } catch (secondError) {
      return refuseFile(bytes, format, secondError);
    }
  }
}

export function refuseFile(bytes: Buffer, format: SourceFormat, error: unknown): Result<never> {
  return (format === "jpeg" && refuseRareJpeg(bytes)) || refuseUndecodable(format, error);
}
