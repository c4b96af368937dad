import { DEFAULT_PRESET, parseOutputName } from "@penstock/contracts";
import { planOutputs } from "@penstock/imaging/plan";
import { counter } from "@penstock/service";
import { variantLabel } from "../output-counts.ts";
import type { ImageAttempt } from "./attempt.ts";

const created = counter(
  "penstock.objects.created",
  "Outputs written: cache fills, by variant and generation",
);
const reused = counter("penstock.objects.reused", "Outputs that an item found already committed");
const written = counter("penstock.objects.written.bytes", "Bytes of outputs written");

const DEFAULT_GENERATIONS = new Set(planOutputs(DEFAULT_PRESET).map((output) => output.generation));

function labelsOf(name: string): Record<string, string> {
  const { variant = "", generation = "" } = parseOutputName(name) ?? {};
  const label = variantLabel(variant);
  const isDefault = label !== "custom" && DEFAULT_GENERATIONS.has(generation);
  return { variant: label, generation: isDefault ? generation : "custom" };
}

const writtenBy = new WeakMap<ImageAttempt, Set<string>>();

export function countWritten(attempt: ImageAttempt, outputs: { name: string; data: Buffer }[]): void {
  const names = writtenBy.get(attempt) ?? new Set();
  writtenBy.set(attempt, names);
  for (const { name, data } of outputs) {
    names.add(name);
    const labels = labelsOf(name);
    created(1, labels);
    written(data.length, labels);
  }
}

/** Counts those of a successful attempt's outputs that it did not write. */
export function countReused(attempt: ImageAttempt, names: string[]): void {
  for (const name of names) if (!writtenBy.get(attempt)?.has(name)) reused(1, labelsOf(name));
}
