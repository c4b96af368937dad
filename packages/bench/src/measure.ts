export interface Options {
  corpus: string | undefined;
  runs: number;
}

/** A line of the report. */
export interface Figure {
  what: string;
  measured: string;
  target?: string;
  met?: boolean;
}

export type Scenario = (options: Options) => AsyncIterable<Figure>;

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** Each contender's median. They take turns, so that a noisy minute hits all of them. */
export async function interleaved<Name extends string>(
  runs: number,
  contenders: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => Promise<number>>(contenders).map(([name, run]) => ({
    name,
    run,
    results: [] as number[],
  }));
  for (let round = 0; round < runs; round++)
    for (const { run, results } of entries) results.push(await run());
  return Object.fromEntries(entries.map(({ name, results }) => [name, median(results)])) as Record<
    Name,
    number
  >;
}

/** The setting under which `run` is quickest. */
export async function quickest<Setting>(
  settings: Setting[],
  run: (setting: Setting) => Promise<number>,
): Promise<Setting> {
  const times: number[] = [];
  for (const setting of settings) times.push(await run(setting));
  return settings[times.indexOf(Math.min(...times))] as Setting;
}

export function atLeast(what: string, ratio: number, least: number, detail = ""): Figure {
  return {
    what,
    measured: `${ratio.toFixed(2)}x${detail && ` (${detail})`}`,
    target: `≥ ${least}x`,
    met: ratio >= least,
  };
}

export function under(what: string, value: number, most: number, unit: string): Figure {
  return {
    what,
    measured: `${Number(value.toPrecision(3))}${unit}`,
    target: `< ${most}${unit}`,
    met: value < most,
  };
}

export const perSecond = (count: number, time: number): string =>
  `${Number((count / time).toPrecision(3))}/s`;
