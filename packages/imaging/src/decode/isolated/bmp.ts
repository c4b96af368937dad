import { decode } from "bmp-ts";
import { fromRaster, type Raster, resize, toRaster } from "../../pixels/raster.ts";
import type { Size } from "../../pixels/size.ts";

export function decodeBmp(file: Buffer, size: Size): Promise<Raster> {
  const { data, width, height } = decode(file, { toRGBA: true, maxResolutionInMP: Number.POSITIVE_INFINITY });
  // Without an alpha channel, or with one that its writer left unused, every alpha comes back as zero.
  let hasAlpha = false;
  for (let at = 3; at < data.length && !hasAlpha; at += 4) hasAlpha = data[at] !== 0;
  if (!hasAlpha) for (let at = 3; at < data.length; at += 4) data[at] = 255;
  return toRaster(resize(fromRaster({ data, width, height, channels: 4 }), size));
}
