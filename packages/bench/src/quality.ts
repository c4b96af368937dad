import sharp, { type Sharp } from "sharp";
import { ssim } from "ssim.js";

async function onWhite(image: Sharp): Promise<{ data: Uint8ClampedArray; width: number; height: number }> {
  const flat = await image.flatten({ background: "#fff" }).raw().toBuffer({ resolveWithObject: true });
  const data = await sharp(flat.data, { raw: flat.info }).ensureAlpha().raw().toBuffer();
  return { data: new Uint8ClampedArray(data), width: flat.info.width, height: flat.info.height };
}

/** SSIM against the source resized to the output's size with no shortcut and no compression. */
export async function similarity(source: Buffer, output: Buffer): Promise<number> {
  const seen = await onWhite(sharp(output));
  // Any gamma turns shrink-on-load off, and 1 changes no pixel.
  const ideal = await onWhite(
    sharp(source).autoOrient().gamma(1).resize(seen.width, seen.height, { fit: "fill" }),
  );
  return ssim(ideal, seen, { downsample: false }).mssim;
}
