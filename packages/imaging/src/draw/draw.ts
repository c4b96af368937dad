import { encode } from "../encode/encode.ts";
import type { Raster } from "../pixels/raster.ts";
import type { Frame } from "../plan/frames.ts";
import { type Layout, layOut } from "../plan/layout.ts";
import type { EffectiveRecipe } from "../plan/recipe.ts";
import type { RenderedOutput } from "../request.ts";
import { compose } from "./compose.ts";
import { oncePerKey } from "./once.ts";
import type { Picture, Pictures } from "./pictures.ts";
import { placeWatermark } from "./watermark.ts";

type Marks = ReadonlyMap<string, Raster>;

type Step = () => Promise<RenderedOutput>;

/** A step for each wanted output. Outputs that come out the same are encoded once. */
export function outputSteps(frames: Frame[], pictures: Pictures, marks: Marks): Step[] {
  const encodeOnce = oncePerKey<Promise<Buffer>>();

  return frames.flatMap(({ recipe, width, outputs }) => {
    const picture = recipe.trim ? pictures.trimmed : pictures.whole;
    const layout = layOut(picture.size, recipe, width);
    let drawn: Promise<Raster> | undefined;
    let unstarted = outputs.length;

    return outputs.map(({ name, generation, format }) => async () => {
      const data = encodeOnce([generation, layout, format], async () => {
        drawn ??= draw(picture, recipe, layout, marks);
        return encode(await drawn, format, recipe.quality);
      });
      // Otherwise every frame's pixels would be held until the last output of the preset is done.
      if (--unstarted === 0) drawn = undefined;
      return { name, format, ...layout.canvas, data: await data };
    });
  });
}

async function draw(
  picture: Picture,
  recipe: EffectiveRecipe,
  layout: Layout,
  marks: Marks,
): Promise<Raster> {
  const { background, watermark } = recipe;
  const mark = watermark && marks.get(watermark.upload);
  return compose(await picture.at(layout.scaled), {
    layout,
    background,
    focus: await picture.focus(recipe.crop),
    watermark: mark && (await placeWatermark(mark, watermark, layout.canvas)),
  });
}
