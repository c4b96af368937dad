interface Options {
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

const rounded = (value: number): number => Number(value.toPrecision(3));

export function atLeast(what: string, ratio: number, least: number, detail = ""): Figure {
  const measured = `${ratio.toFixed(2)}x${detail && ` (${detail})`}`;
  return { what, measured, target: `≥ ${least}x`, met: ratio >= least };
}

export function under(what: string, value: number, most: number, unit: string): Figure {
  return { what, measured: `${rounded(value)}${unit}`, target: `< ${most}${unit}`, met: value < most };
}

/** For a cost that should stay flat as an installation grows. */
export function flat(what: string, large: number, small: number, unit: string): Figure {
  const measured = `${rounded(large)} and ${rounded(small)}${unit}`;
  return { what, measured, target: "within 20%", met: large <= 1.2 * small };
}

export const perSecond = (count: number, time: number): string => `${rounded(count / time)}/s`;
