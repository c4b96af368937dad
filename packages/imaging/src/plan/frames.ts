import { type FocalPoint, type OutputId, outputName, type Preset } from "@penstock/contracts";
import { generationOf } from "./generation.ts";
import { type EffectiveRecipe, effectiveRecipe } from "./recipe.ts";

export type PlannedOutput = OutputId & { name: string };

/** A variant at one width. It is drawn once, and encoded in each of its formats. */
export interface Frame {
  recipe: EffectiveRecipe;
  width: number;
  /** Empty if `only` names none of them. Smaller frames may still be resized from this one. */
  outputs: PlannedOutput[];
}

export function framesOf(preset: Preset, focalPoint?: FocalPoint, only?: ReadonlySet<string>): Frame[] {
  return Object.entries(preset.variants).flatMap(([variant, { widths, formats, ...stated }]) => {
    const recipe = effectiveRecipe(stated, focalPoint);
    const generation = generationOf(recipe);
    return widths.map((width) => {
      const ids = formats.map((format) => ({ variant, width, generation, format }));
      const outputs = ids.map((id) => ({ ...id, name: outputName(id) }));
      return { recipe, width, outputs: outputs.filter(({ name }) => only?.has(name) ?? true) };
    });
  });
}
