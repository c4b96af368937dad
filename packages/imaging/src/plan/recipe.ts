import type { FocalPoint, Recipe } from "@penstock/contracts";

/**
 * A recipe in normal form: two recipes that give the same pixels have the same fields here. Outputs are
 * drawn from this alone, so its hash is the generation.
 */
export interface EffectiveRecipe extends Omit<Recipe, "crop"> {
  crop: Recipe["crop"] | FocalPoint;
}

export function effectiveRecipe(recipe: Recipe, focalPoint?: FocalPoint): EffectiveRecipe {
  const { fit, aspect, watermark } = recipe;
  // Objects are copied key by key, because the hash depends on the order of keys and Postgres changes it.
  const focus = focalPoint && { x: focalPoint.x, y: focalPoint.y };
  return {
    fit,
    aspect: fit === "inside" ? aspect : (aspect ?? 1),
    background: recipe.background && visibleColour(recipe.background),
    padding: recipe.padding,
    crop: fit === "cover" ? (focus ?? recipe.crop) : "centre",
    trim: recipe.trim,
    quality: recipe.quality,
    watermark: watermark?.opacity
      ? {
          upload: watermark.upload,
          position: watermark.position,
          scale: watermark.scale,
          opacity: watermark.opacity,
        }
      : undefined,
  };
}

/** As #rrggbbaa, or nothing for a colour that is fully transparent. */
function visibleColour(hex: string): string | undefined {
  const colour = (hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex).padEnd(9, "f");
  return colour.endsWith("00") ? undefined : colour;
}
