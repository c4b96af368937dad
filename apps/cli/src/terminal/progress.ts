import { duration, number } from "./format.ts";
import { note, showStatus } from "./output.ts";

interface Sample {
  done: number;
  /** Unknown while an input is being read. */
  total?: number;
  detail?: string;
}

interface Progress {
  update(sample: Sample): void;
  end(): void;
}

/** The rate is that of the last seconds, so that it follows a limit or a stall. */
const RATE_WINDOW_MS = 15_000;
const BAR_EVERY_MS = 100;
const FIRST_LINE_MS = 2000;
const LONGEST_SILENCE_MS = 60_000;
const BAR_WIDTH = 28;
const SHORTEST_BAR = 8;

export function showsBar(): boolean {
  return process.stderr.isTTY && process.env.TERM !== "dumb";
}

/** With `columns`, the line has a bar and fits in them. */
export function progressLine(label: string, sample: Sample, perSecond: number, columns?: number): string {
  const { done, total, detail } = sample;
  const left = total && perSecond > 0 ? Math.ceil((total - done) / perSecond) : 0;
  const facts = [
    total === undefined ? number(done) : `${number(done)}/${number(total)}`,
    perSecond > 0 && `${perSecond < 10 ? Number(perSecond.toPrecision(2)) : number(Math.round(perSecond))}/s`,
    left > 0 && `${duration(1000 * left)} left`,
    detail,
  ].filter(Boolean);
  if (columns === undefined) return `${label}: ${facts.join(", ")}`;
  // The bar's width must not follow the text's, or it would jitter.
  const width = Math.min(BAR_WIDTH, Math.floor(columns / 4));
  const filled = total ? Math.floor((width * done) / total) : 0;
  const bar = total && width >= SHORTEST_BAR ? `${"█".repeat(filled)}${"░".repeat(width - filled)} ` : "";
  return `${label} ${bar}${facts.join(" · ")}`.slice(0, columns - 1);
}

/** A bar on a terminal. Elsewhere plain lines, ever further apart, and none for quick work. */
export function startProgress(label: string): Progress {
  const bar = showsBar();
  const started = performance.now();
  const history: { at: number; done: number }[] = [];
  let due = started + (bar ? BAR_EVERY_MS : FIRST_LINE_MS);
  return {
    update(sample) {
      const now = performance.now();
      if (history.length === 0) history.push({ at: now, done: sample.done });
      if (now < due) return;
      while (now - (history[1]?.at ?? now) > RATE_WINDOW_MS) history.shift();
      const since = history[0] ?? { at: now, done: 0 };
      const perSecond = now > since.at ? (1000 * (sample.done - since.done)) / (now - since.at) : 0;
      history.push({ at: now, done: sample.done });
      due = now + (bar ? BAR_EVERY_MS : Math.min(now - started, LONGEST_SILENCE_MS));
      if (bar) showStatus(progressLine(label, sample, perSecond, process.stderr.columns || 80));
      else note(progressLine(label, sample, perSecond));
    },
    end: () => showStatus(""),
  };
}
