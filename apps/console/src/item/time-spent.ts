import type { Attempt, ItemWithHistory, Stage } from "@penstock/contracts";
import { between, duration, sum } from "../format.ts";

export const DOING = {
  pending: "waiting in the queue",
  running: "running",
  retryable: "waiting for a retry",
  blocked: "blocked",
} as const;

interface Period {
  state: keyof typeof DOING;
  at: string;
  ms: number;
}

/** The periods that an item spent in each unfinished state. The time between its end and a retry is left out. */
export function periodsOf({ transitions }: Pick<ItemWithHistory, "transitions">, now: string): Period[] {
  return transitions.flatMap(({ state, at }, index) =>
    state in DOING
      ? {
          state: state as Period["state"],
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

/** A stage, or a gap before one, such as the wait for the renderer to be free. */
type Step = Stage & { gap?: boolean };

/** Shorter gaps are the ordinary cost of reading and writing the record. */
const NOTABLE_GAP_MS = 50;

type Timed = Pick<Attempt, "stages" | "startedAt" | "endedAt">;

/** An attempt's stages, and the gaps between them, so that none of its time goes unexplained. */
export function stepsOf({ stages, startedAt, endedAt }: Timed): Step[] {
  const steps: Step[] = [];
  let reachedMs = 0;
  const gapUntil = (ms: number, name: string): void => {
    if (ms - reachedMs >= NOTABLE_GAP_MS)
      steps.push({ name, startMs: reachedMs, durationMs: ms - reachedMs, gap: true });
  };
  for (const stage of stages) {
    gapUntil(stage.startMs, `before ${stage.name}`);
    steps.push(stage);
    reachedMs = Math.max(reachedMs, stage.startMs + stage.durationMs);
  }
  const last = stages.at(-1);
  if (endedAt) gapUntil(between(startedAt, endedAt), last ? `after ${last.name}` : "outside any stage");
  return steps;
}

/** Says where most of the time went. */
export function explain(periods: Period[], attempts: Timed[]): string {
  const [longest] = totals(periods.map(({ state, ms }) => [state, ms]));
  if (!longest) return "";
  const [state, ms] = longest;
  const [slowest] = totals(
    attempts
      .flatMap(stepsOf)
      .map(({ name, gap, durationMs }) => [gap ? `waiting ${name}` : `in ${name}`, durationMs]),
  );
  const detail = state === "running" && slowest ? `, and ${duration(slowest[1])} of that ${slowest[0]}` : "";
  return `Of ${duration(sum(periods.map((period) => period.ms)))} in all, it spent ${duration(ms)} ${DOING[state]}${detail}.`;
}
