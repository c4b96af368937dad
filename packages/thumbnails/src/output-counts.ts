import { DEFAULT_PRESET, type Outcomes, type Preset, parseOutputName } from "@penstock/contracts";
import type { Tally } from "@penstock/engine";
import { counter } from "@penstock/service";

/** What the tallies have in place of the generation of an item with a focal point. */
const ANY_GENERATION = "0";

const variantEvents = counter(
  "penstock.variant.events",
  "The item counters again, once for each variant of an item's preset",
);

/** Tenants name their own variants, so only the default preset's are labels. */
export function variantLabel(name: string): string {
  return Object.hasOwn(DEFAULT_PRESET.variants, name) ? name : "custom";
}

export function countByVariant({ variants }: Preset, count: number, labels: Record<string, string>): void {
  for (const name of Object.keys(variants)) variantEvents(count, { variant: variantLabel(name), ...labels });
}

export function outputsIn(tallies: Tally[]): Outcomes["outputs"] {
  const outputs = tallies.flatMap(({ subject, name, count, bytes }) => {
    const id = subject === "output" && parseOutputName(name);
    if (!id) return [];
    const generation = id.generation === ANY_GENERATION ? null : id.generation;
    return {
      variant: id.variant,
      generation,
      requestedWidth: id.width,
      format: id.format,
      outputs: count,
      bytes,
    };
  });
  return outputs.sort((a, b) => a.requestedWidth - b.requestedWidth || a.format.localeCompare(b.format));
}
