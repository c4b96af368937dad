import instantiate from "libheif-js/libheif-wasm/libheif-bundle.mjs";
import sharp, { type Sharp } from "sharp";
import { fromRaster, type Raster, resize, toRaster } from "../../pixels/raster.ts";
import type { Size } from "../../pixels/size.ts";
import { applyCicp, readCicp } from "../cicp.ts";
import { applyProfile } from "../icc.ts";

const libheif = instantiate();

/** Decodes what sharp cannot decode alone: HEIC, and AVIF that names its colour space without an ICC profile. */
export async function decodeHeif(file: Buffer, size: Size): Promise<Raster> {
  const input = sharp(file, { limitInputPixels: false });
  const { compression, icc, hasAlpha } = await input.metadata();
  const pixels = compression === "av1" ? input : await decodeHevc(file);
  const raster = await toRaster(resize(hasAlpha ? pixels : pixels.flatten(), size));
  if (icc) return applyProfile(raster, icc);
  const cicp = readCicp(file);
  if (cicp) applyCicp(raster, cicp);
  return raster;
}

/** libheif applies the file's rotation and mirroring. The EXIF orientation only repeats them. */
async function decodeHevc(file: Buffer): Promise<Sharp> {
  const image = new libheif.HeifDecoder().decode(file).find((each) => each.is_primary());
  if (!image) throw new Error("no primary image");
  const [width, height] = [image.get_width(), image.get_height()];
  const data = Buffer.alloc(width * height * 4);
  if (!(await new Promise((resolve) => image.display({ data }, resolve))))
    throw new Error("undecodable image");
  return fromRaster({ data, width, height, channels: 4 });
}
