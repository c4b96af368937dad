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
