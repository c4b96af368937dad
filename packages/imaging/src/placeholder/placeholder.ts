import { rgbaToThumbHash } from "thumbhash";
import type { Raster } from "../pixels/raster.ts";
import type { Rendering } from "../request.ts";
import { dominantColour } from "./dominant-colour.ts";
import { sample } from "./sample.ts";

/** What a page can show while an output loads. */
export function placeholderOf(raster: Raster): Pick<Rendering, "thumbhash" | "color"> {
  const tiny = sample(raster);
  return {
    thumbhash: Buffer.from(rgbaToThumbHash(tiny.width, tiny.height, tiny.data)).toString("base64"),
    color: dominantColour(tiny),
  };
}
