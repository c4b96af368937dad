import { type Database, grouped } from "@penstock/postgres";
import { findImages, type KnownImage } from "../images.ts";
import type { ThumbnailResult } from "../stored-shapes.ts";

/** An image, and which of the outputs that an item wants of it exist already. */
export interface Existing extends KnownImage {
  image: string;
  /** Set if nothing is missing. */
  result: ThumbnailResult | undefined;
}

export type FindExisting = (tenantId: string, image: string, names: string[]) => Promise<Existing>;

export function existingOutputsFinder(db: Database): FindExisting {
  const find = grouped((wanted: Parameters<typeof findImages>[1]) => findImages(db, wanted));
  return async (tenantId, image, names) => {
    const known = await find({ tenantId, image, names });
    const { facts, outputs } = known;
    return {
      ...known,
      image,
      result: facts && outputs.length === names.length ? { ...facts, outputs } : undefined,
    };
  };
}
