import { encode } from "../encode/encode.ts";
import type { Raster } from "../pixels/raster.ts";
import type { Frame } from "../plan/frames.ts";
import { layOut } from "../plan/layout.ts";
import type { RenderedOutput } from "../request.ts";
import { compose } from "./compose.ts";
import { oncePerKey } from "./once.ts";
import type { Pictures } from "./pictures.ts";

type Step = () => Promise<RenderedOutput>;

/** Makes a step that draws and encodes each output. Outputs that would be identical are encoded once. */
export function outputSteps(frames: Frame[], pictures: Pictures, marks: Map<string, Raster>): Step[] {
  const encodeOnce = oncePerKey<Promise<Buffer>>();

  return frames.flatMap(({ recipe, width, outputs }) => {
    const picture = recipe.trim ? pictures.trimmed : pictures.whole;
    const layout = layOut(picture.size, recipe, width);
    let drawn: Promise<Raster> | undefined;
    let unstarted = outputs.length;

    return outputs.map(({ name, generation, format }) => async () => {
      const data = encodeOnce([generation, layout, format], async () => {
        drawn ??= compose(picture, recipe, layout, recipe.watermark && marks.get(recipe.watermark.upload));
        return encode(await drawn, format, recipe.quality);
      });
      // The frame's last output lets go of its pixels, or they would be held until the whole preset is done.
      if (--unstarted === 0) drawn = undefined;
      return { name, format, ...layout.canvas, data: await data };
    });
  });
}
