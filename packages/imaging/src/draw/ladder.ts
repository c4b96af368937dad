import { type Raster, resizeRaster } from "../pixels/raster.ts";
import { area, type Size, sameSize, scaleToFit } from "../pixels/size.ts";
import { oncePerKey } from "./once.ts";

/** A size is made from one at least this many times as large. Many small resizes would blur and darken it. */
const MIN_STEP = 2.4;

/** Gives a picture at any size up to its own, making small sizes from larger ones to save time. */
export type Ladder = (size: Size) => Promise<Raster>;

/**
 * Makes each size from the smallest of `rungs` that is large enough, or else from `top`. That choice
 * does not depend on which sizes are asked for, so a size has the same pixels however few are made.
 */
export function createLadder(top: Raster, rungs: Size[]): Ladder {
  const ascending = rungs.toSorted((a, b) => area(a) - area(b) || a.width - b.width);
  const parentOf = (size: Size): Size | undefined =>
    ascending.find((rung) => scaleToFit(size, rung) >= MIN_STEP);
  const parents = rungs.flatMap((rung) => parentOf(rung) ?? []);
  const once = oncePerKey<Promise<Raster>>();

  async function make(size: Size): Promise<Raster> {
    const parent = parentOf(size);
    return resizeRaster(parent && !sameSize(size, top) ? await at(parent) : top, size);
  }

  /** To save memory, only the sizes that others are made from are kept. */
  function at(size: Size): Promise<Raster> {
    const isParent = parents.some((parent) => sameSize(parent, size));
    return isParent ? once([size.width, size.height], () => make(size)) : make(size);
  }

  return at;
}
