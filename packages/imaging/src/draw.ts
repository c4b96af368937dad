import { compose } from "./compose.ts";
import { encode } from "./encode.ts";
import type { Frame } from "./frames.ts";
import { type Layout, layOut } from "./layout.ts";
import { oncePerKey } from "./once.ts";
import type { Picture, Pictures } from "./pictures.ts";
import type { Raster } from "./raster.ts";
import type { EffectiveRecipe } from "./recipe.ts";
import type { RenderedOutput } from "./request.ts";
import { placeWatermark } from "./watermark.ts";

type Marks = ReadonlyMap<string, Raster>;

/** A step for each wanted output. Steps whose pixels or bytes come out the same share the work. */
export function outputSteps(
  frames: Frame[],
  pictures: Pictures,
  marks: Marks,
): (() => Promise<RenderedOutput>)[] {
  const drawOnce = oncePerKey<Promise<Raster>>();
  const encodeOnce = oncePerKey<Promise<Buffer>>();

  return frames.flatMap(({ recipe, width, outputs }) => {
    const picture = recipe.trim ? pictures.trimmed : pictures.whole;
    const layout = layOut(picture.size, recipe, width);
    return outputs.map(({ name, generation, format }) => async () => {
      const raster = await drawOnce([generation, layout], () => draw(picture, recipe, layout, marks));
      const data = await encodeOnce([generation, layout, format], () =>
        encode(raster, format, recipe.quality),
      );
      return { name, format, ...layout.canvas, data };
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
