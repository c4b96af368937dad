import sharp, { type Sharp } from "sharp";
import { ssim } from "ssim.js";

async function onWhite(image: Sharp): Promise<{ data: Uint8ClampedArray; width: number; height: number }> {
  const flat = await image.flatten({ background: "#fff" }).raw().toBuffer({ resolveWithObject: true });
  const data = await sharp(flat.data, { raw: flat.info }).ensureAlpha().raw().toBuffer();
  return { data: new Uint8ClampedArray(data), width: flat.info.width, height: flat.info.height };
}

/** Gives the SSIM of a source's outputs, against the source resized to their size with no shortcut and no compression. */
export function similarityTo(source: Buffer): (output: Buffer) => Promise<number> {
  const ideals = new Map<string, ReturnType<typeof onWhite>>();
  return async (output) => {
    const seen = await onWhite(sharp(output));
    const size = `${seen.width}x${seen.height}`;
    // Any gamma turns shrink-on-load off, and 1 changes no pixel.
    const ideal =
      ideals.get(size) ??
      onWhite(sharp(source).autoOrient().gamma(1).resize(seen.width, seen.height, { fit: "fill" }));
    ideals.set(size, ideal);
    return ssim(await ideal, seen, { downsample: false }).mssim;
  };
}
