import { type Refusal, refuse } from "@penstock/contracts";
import { area, type Size } from "../pixels/size.ts";

/** What libvips, its codecs, V8 and WebAssembly say when the machine has run out of something. */
const EXHAUSTED =
  /out of memory|insufficient memory|bad_alloc|allocation failed|(cannot|failed to|unable to) (allocate|enlarge memory|create thread)|no space left|too many open files/i;

export function refuseNonImage(what: string): Refusal {
  return refuse("not_an_image", `The source is ${what}, not an image.`);
}

export function refuseFormat(name: string): Refusal {
  return refuse(
    "unsupported_format",
    `${name} is not supported. Save the image as an ordinary JPEG, PNG or WebP.`,
  );
}

export function refuseSize(size: Size, maxPixels: number): Refusal {
  const megapixels = (pixels: number): string => `${Number((pixels / 1e6).toPrecision(4))} megapixels`;
  return refuse(
    "image_too_large",
    `The image is ${size.width} × ${size.height}, ${megapixels(area(size))}. The limit is ${megapixels(maxPixels)} (PENSTOCK_MAX_IMAGE_PIXELS).`,
  );
}

/**
 * Refuses the file as damaged, but rethrows an error that means the machine ran out of something. The decoder's
 * message is left out: libvips keeps one error buffer for all threads, so it may be about another image.
 */
export function refuseUndecodable(format: string, error?: unknown): Refusal {
  if (EXHAUSTED.test(String(error))) throw error;
  return refuse("decode_failed", `The ${format.toUpperCase()} file is damaged or cut short.`);
}
