import type { FocalPoint, Warning } from "@penstock/contracts";

// The shapes of the items table's jsonb columns. They are stored data: change them only with a migration.

/** The lane of thumbnails that need no host. Other lanes are a hash of an origin, or the name of a profile. */
export const UPLOAD_LANE = "upload";

export interface ItemInput {
  url?: string;
  upload?: string;
  /** The file that an upload came from. */
  name?: string;
  focalPoint?: FocalPoint;
  /** The SHA-256 of a document's normalized text. */
  contentHash?: string;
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

export interface SummaryResult {
  /** The item whose summary was copied. */
  reusedFrom?: string;
}

/** A blocked document's hold, and the smaller amount that it is likely to spend. Zero when its profile is blocked. */
export interface Needs {
  tokens: number;
  cost: string;
  likelyTokens: number;
  likelyCost: string;
}
