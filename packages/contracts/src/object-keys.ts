import type { Format } from "./presets.ts";

/** What tells one output of an image from another. `width` is the width asked for. */
export interface OutputId {
  variant: string;
  width: number;
  generation: string;
  format: Format;
}

export const EXTENSIONS: Record<Format, string> = { webp: "webp", jpeg: "jpg", avif: "avif", png: "png" };

const OUTPUT_NAME = /^([a-z0-9][a-z0-9_-]*)-(\d+)\.([0-9a-f]+)\.(webp|jpg|avif|png)$/;
const UPLOAD_KEY = /^[^/]+\/uploads\/[0-9a-f]{32}$/;
const IMAGE_PREFIX = /^[a-z0-9-]+\/[0-9a-f]{32}\//;

export function outputName({ variant, width, generation, format }: OutputId): string {
  return `${variant}-${width}.${generation}.${EXTENSIONS[format]}`;
}

export function parseOutputName(name: string): OutputId | undefined {
  const [, variant, width, generation, extension] = OUTPUT_NAME.exec(name) ?? [];
  if (!variant || !generation) return undefined;
  const format = (extension === "jpg" ? "jpeg" : extension) as Format;
  return { variant, width: Number(width), generation, format };
}

/** `image` is a keyed hash of the source bytes: 32 hex digits. */
export function outputKey(tenant: string, image: string, name: string): string {
  return `${tenant}/${image}/${name}`;
}

/** Undefined for any key that is not an output's, such as an upload's. */
export function parseOutputKey(key: string): OutputId | undefined {
  const prefix = IMAGE_PREFIX.exec(key)?.[0];
  return prefix ? parseOutputName(key.slice(prefix.length)) : undefined;
}

/** `secretName` is a keyed hash, so that even a public bucket gives no way to guess an original's URL. */
export function uploadKey(tenant: string, secretName: string): string {
  return `${tenant}/uploads/${secretName}`;
}

export function isUploadKey(key: string): boolean {
  return UPLOAD_KEY.test(key);
}
