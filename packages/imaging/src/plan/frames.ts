import type { FocalPoint, Preset } from "@penstock/contracts";
import { type PlannedOutput, planOutputs } from "./plan.ts";
import { type EffectiveRecipe, effectiveRecipe } from "./recipe.ts";

/** A variant at one width: the pixels that its formats share. */
export interface Frame {
  recipe: EffectiveRecipe;
  width: number;
  /** Empty if none of its formats is wanted. The frame still takes part in the chain of sizes. */
  outputs: PlannedOutput[];
}

export function framesOf(preset: Preset, focalPoint?: FocalPoint, only?: ReadonlySet<string>): Frame[] {
  const wanted = planOutputs(preset, focalPoint).filter(({ name }) => only?.has(name) ?? true);
  return Object.entries(preset.variants).flatMap(([name, variant]) => {
    const recipe = effectiveRecipe(variant, focalPoint);
    return variant.widths.map((width) => ({
      recipe,
      width,
      outputs: wanted.filter((output) => output.variant === name && output.width === width),
    }));
  });
}
