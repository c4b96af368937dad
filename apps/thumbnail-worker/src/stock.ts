import { type Database, findImages, grouped, type KnownImage, type ThumbnailResult } from "@penstock/db";

/** An image, and how many of the outputs that an item wants of it are there. */
export interface Stock extends KnownImage {
  image: string;
  /** Set if nothing is missing. */
  result: ThumbnailResult | undefined;
}

export type TakeStock = (tenantId: string, image: string, names: string[]) => Promise<Stock>;

export function stockTaker(db: Database): TakeStock {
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
