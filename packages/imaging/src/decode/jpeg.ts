import type { Result, Warning } from "@penstock/contracts";
import sharp from "sharp";
import { refuseFormat } from "../open/refusals.ts";
import { toRaster } from "../pixels/raster.ts";
import type { Size } from "../pixels/size.ts";

export const IRREGULAR_JPEG: Warning = {
  code: "irregular_jpeg",
  message: "The JPEG has stray or damaged bytes. It was decoded as a browser would show it.",
};

/** JPEG's start-of-frame markers, with a name for each kind that sharp's libjpeg cannot decode. */
const FRAMES: Record<number, string | null> = {
  192: null,
  193: null,
  194: null,
  195: "Lossless",
  201: "Arithmetic-coded",
  202: "Arithmetic-coded",
};

/** For a JPEG that failed to decode: refuses it by name if it is a rare kind of JPEG rather than a damaged one. */
export function refuseRareJpeg(file: Buffer): Result<never> | undefined {
  for (let at = 2; at + 4 < file.length && file[at] === 0xff; at += 2 + file.readUInt16BE(at + 2)) {
    const kind = FRAMES[file.readUInt8(at + 1)];
    if (kind === undefined) continue;
    const bits = file.readUInt8(at + 4);
    if (kind) return refuseFormat(`${kind} JPEG`);
    return bits === 12 ? refuseFormat("12-bit JPEG") : undefined;
  }
  return undefined;
}

/**
 * Detects a JPEG that was cut short and then given an end marker. libjpeg only warns about it, as it does
 * about harmless stray bytes, but fills the missing blocks with exact middle grey.
 */
export async function endsInGrey(file: Buffer, { width, height }: Size): Promise<boolean> {
  const image = sharp(file, { failOn: "error", limitInputPixels: false, ignoreIcc: true });
  const { data } = await toRaster(image.extract({ left: width - 1, top: height - 1, width: 1, height: 1 }));
  return data.every((level) => level === 128);
}
