import { type FocalPoint, type OutputId, outputName, type Preset } from "@penstock/contracts";
import { generationOf } from "./generation.ts";
import { effectiveRecipe } from "./recipe.ts";

export interface PlannedOutput extends OutputId {
  name: string;
}

/** One output for each variant, width and format, in the preset's order. Needs no pixels. */
export function planOutputs(preset: Preset, focalPoint?: FocalPoint): PlannedOutput[] {
  return Object.entries(preset.variants).flatMap(([variant, { widths, formats, ...recipe }]) => {
    const generation = generationOf(effectiveRecipe(recipe, focalPoint));
    return widths.flatMap((width) =>
      formats.map((format) => {
        const id = { variant, width, generation, format };
        return { ...id, name: outputName(id) };
      }),
    );
  });
}
