import { hash } from "node:crypto";
import type { EffectiveRecipe } from "./recipe.ts";

/** Raise this when the same recipe would give other bytes. Every output then gets a new URL. */
const RENDERER_VERSION = 2;

export function generationOf(recipe: EffectiveRecipe): string {
  return hash("sha256", JSON.stringify([RENDERER_VERSION, recipe])).slice(0, 10);
}
