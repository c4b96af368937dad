import { oncePerKey } from "./once.ts";
import { fromRaster, type Raster, resize, toRaster } from "./raster.ts";
import { area, type Size, sameSize, scaleToFit } from "./size.ts";

/** Many short steps would soften a picture, and darken its half-transparent pixels by rounding. */
const MIN_STEP = 3;

/** A picture at any size, each made once. */
export type Ladder = (size: Size) => Promise<Raster>;

/**
 * Makes each size from the smallest of `rungs` that is large enough, or else from `top`. That choice
 * does not depend on which sizes are asked for, so a size has the same pixels however few are made.
 */
export function createLadder(top: Raster, rungs: Size[]): Ladder {
  const ascending = rungs.toSorted((a, b) => area(a) - area(b) || a.width - b.width);
  const once = oncePerKey<Promise<Raster>>();

  async function make(size: Size): Promise<Raster> {
    if (sameSize(size, top)) return top;
    const rung = ascending.find((each) => scaleToFit(size, each) >= MIN_STEP);
    return toRaster(resize(fromRaster(rung ? await at(rung) : top), size));
  }

  function at(size: Size): Promise<Raster> {
    return once([size.width, size.height], () => make(size));
  }

  return at;
}
