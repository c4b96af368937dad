import type { Result, Warning } from "@penstock/contracts";
import sharp, { type Metadata, type SharpOptions } from "sharp";
import { refuseUndecodable } from "../open/refusals.ts";
import type { SourceFormat } from "../open/sniff.ts";
import { type Raster, resize, toRaster } from "../pixels/raster.ts";
import type { Size } from "../pixels/size.ts";
import { isSrgb } from "./icc.ts";
import { endsInGrey, IRREGULAR_JPEG, refuseRareJpeg } from "./jpeg.ts";

export interface Decoded {
  raster: Raster;
  warnings: Warning[];
}

export interface ImageFile {
  bytes: Buffer;
  format: SourceFormat;
}

/** Decodes with sharp, which shrinks JPEG and WebP while it loads them. */
export async function decodeWithSharp(
  file: ImageFile,
  header: Metadata,
  size: Size,
): Promise<Result<Decoded>> {
  const { bytes, format } = file;
  const ignoreIcc = header.space === "srgb" && header.icc !== undefined && (await isSrgb(header.icc));
  const read = (failOn: SharpOptions["failOn"]): Promise<Raster> =>
    toRaster(resize(sharp(bytes, { failOn, ignoreIcc, autoOrient: true, limitInputPixels: false }), size));

  try {
    // libtiff warns about every private tag.
    return { ok: true, value: { raster: await read(format === "tiff" ? "error" : "warning"), warnings: [] } };
  } catch (error) {
    const refusal = refuseFile(file, error);
    if (format !== "jpeg") return refusal;
    try {
      if (await endsInGrey(bytes, header)) return refusal;
      return { ok: true, value: { raster: await read("error"), warnings: [IRREGULAR_JPEG] } };
    } catch (secondError) {
      return refuseFile(file, secondError);
    }
  }
}

export function refuseFile({ bytes, format }: ImageFile, error: unknown): Result<never> {
  return (format === "jpeg" && refuseRareJpeg(bytes)) || refuseUndecodable(format, error);
}
