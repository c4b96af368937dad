import { fromRaster, type Raster, resize, toRaster } from "../pixels/raster.ts";
import { area, type Size, sameSize, scaleToFit } from "../pixels/size.ts";
import { oncePerKey } from "./once.ts";

/** Many short steps would soften a picture, and darken its half-transparent pixels by rounding. */
const MIN_STEP = 2.4;

/** A picture at any size up to its own. */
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
    if (sameSize(size, top)) return top;
    const parent = parentOf(size);
    return toRaster(resize(fromRaster(parent ? await at(parent) : top), size));
  }

  /** Keeps only the sizes that others are made from. */
  function at(size: Size): Promise<Raster> {
    const isParent = parents.some((parent) => sameSize(parent, size));
    return isParent ? once([size.width, size.height], () => make(size)) : make(size);
  }

  return at;
}
