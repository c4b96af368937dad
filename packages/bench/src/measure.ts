import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Writes cached data to disk before a timed run, so that it does not pay for the run before it. */
export async function flushDisks(): Promise<void> {
  await promisify(execFile)("sync");
}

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

/** Each contender's median. Their runs alternate, so that a busy minute on the machine slows them all alike. */
export async function interleaved<Name extends string>(
  runs: number,
  contenders: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(contenders) as Name[];
  const results = names.map((): number[] => []);
  for (let round = 0; round < runs; round++)
    for (const [index, name] of names.entries()) results[index]?.push(await contenders[name]());
  return Object.fromEntries(results.map((each, index) => [names[index], median(each)]));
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
