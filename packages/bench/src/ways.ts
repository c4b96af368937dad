import { interleaved, seconds } from "./measure.ts";
import type { Figure } from "./scenario.ts";

/** Ways to do one piece of work, by name: through the CLI, through the API, with a bare library. */
export type Ways = Record<string, () => Promise<unknown>>;

const duration = (time: number): string =>
  time < 1 ? `${Number((1000 * time).toPrecision(2))} ms` : `${Number(time.toPrecision(2))} s`;

/** Reports each way's median time. `baseline` is a bare tool for the same work, which the last way is divided by. */
export async function timeWays(what: string, runs: number, ways: Ways, baseline?: Ways): Promise<Figure> {
  const timed = Object.entries({ ...ways, ...baseline }).map(([name, way]) => [name, () => seconds(way)]);
  const times = Object.entries(await interleaved<string>(runs, Object.fromEntries(timed)));
  const [[, ours] = ["", 0], [, least] = ["", 0]] = times.slice(-2);
  const ratio = baseline ? ` (${(ours / least).toFixed(1)}x)` : "";
  return { what, measured: times.map(([name, time]) => `${name} ${duration(time)}`).join(", ") + ratio };
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
