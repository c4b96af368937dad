import type { Attempt, ItemWithHistory } from "@penstock/contracts";
import { between, duration, sum } from "../format.ts";

export const DOING = {
  pending: "waiting in the queue",
  running: "running",
  retryable: "waiting for a retry",
  blocked: "blocked",
} as const;

export interface Spell {
  state: keyof typeof DOING;
  at: string;
  ms: number;
}

/** An item's life, without the time that it lay finished before it was reopened. */
export function spellsOf({ transitions }: Pick<ItemWithHistory, "transitions">, now: string): Spell[] {
  return transitions.flatMap(({ state, at }, index) =>
    state in DOING
      ? {
          state: state as Spell["state"],
          at,
          ms: Math.max(0, between(at, transitions[index + 1]?.at ?? now)),
        }
      : [],
  );
}

/** The sum of each name's milliseconds, largest first. */
export function totals<Name extends string>(parts: [Name, number][]): [Name, number][] {
  const byName = new Map<Name, number>();
  for (const [name, ms] of parts) byName.set(name, (byName.get(name) ?? 0) + ms);
  return [...byName].sort((a, b) => b[1] - a[1]);
}

/** Says where most of the time went. */
export function explain(spells: Spell[], attempts: Pick<Attempt, "stages">[]): string {
  const [longest] = totals(spells.map(({ state, ms }) => [state, ms]));
  if (!longest) return "";
  const [state, ms] = longest;
  const [slowest] = totals(
    attempts.flatMap(({ stages }) => stages).map((stage) => [stage.name, stage.durationMs]),
  );
  const stage =
    state === "running" && slowest ? ` The slowest stage was ${slowest[0]}, at ${duration(slowest[1])}.` : "";
  return `Of ${duration(sum(spells.map((spell) => spell.ms)))} in all, it spent ${duration(ms)} ${DOING[state]}.${stage}`;
}
