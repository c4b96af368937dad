import type { FocalPoint, Preset, Warning } from "@penstock/contracts";

// What thumbnails keep in batches and items. This is stored data: change it only with a migration.

/** The columns of `batches`. `variants` is the preset as it was when the batch was submitted. */
export interface ThumbnailOptions extends Preset {
  preset: string;
}

export interface ImageInput {
  url?: string;
  upload?: string;
  /** The file that an upload came from. */
  name?: string;
  focalPoint?: FocalPoint;
}

/** `name` is the last part of the key, and holds the variant, width, generation and format. */
export interface StoredOutput {
  name: string;
  width: number;
  height: number;
  bytes: number;
}

/** What is the same for every item of one image. */
export interface ImageFacts {
  thumbhash: string;
  color: string;
  warnings: Warning[];
}

export interface ThumbnailResult extends ImageFacts {
  outputs: StoredOutput[];
}
