import * as z from "zod";

const MB = 1024 * 1024;

const limit = (fallback: number): z.ZodType<number> => z.coerce.number().int().positive().default(fallback);

/** Every limit on input, read from the environment. */
export const Limits = z
  .object({
    PENSTOCK_MAX_IMAGE_BYTES: limit(50 * MB),
    PENSTOCK_MAX_IMAGE_PIXELS: limit(120_000_000),
    PENSTOCK_MAX_DOCUMENT_BYTES: limit(5 * MB),
    PENSTOCK_MAX_FILE_BYTES: limit(1024 * MB),
    PENSTOCK_MAX_FILE_ITEMS: limit(1_000_000),
    PENSTOCK_MAX_REQUEST_BYTES: limit(50 * MB),
    PENSTOCK_MAX_REQUEST_ITEMS: limit(10_000),
  })
  .transform((env) => ({
    imageBytes: env.PENSTOCK_MAX_IMAGE_BYTES,
    imagePixels: env.PENSTOCK_MAX_IMAGE_PIXELS,
    documentBytes: env.PENSTOCK_MAX_DOCUMENT_BYTES,
    fileBytes: env.PENSTOCK_MAX_FILE_BYTES,
    fileItems: env.PENSTOCK_MAX_FILE_ITEMS,
    requestBytes: env.PENSTOCK_MAX_REQUEST_BYTES,
    requestItems: env.PENSTOCK_MAX_REQUEST_ITEMS,
  }));
export type Limits = z.infer<typeof Limits>;

export const MAX_REF_LENGTH = 512;
export const MAX_URL_LENGTH = 8192;

/** A size as a message about a limit shows it. */
export function describeBytes(bytes: number): string {
  if (bytes < MB) return `${bytes} bytes`;
  const [unit, name] = bytes < 1024 * MB ? [MB, "MB"] : [1024 * MB, "GB"];
  return `${Number((bytes / unit).toFixed(1))} ${name}`;
}
