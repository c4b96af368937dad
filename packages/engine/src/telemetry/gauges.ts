import { type Duty, meter, within } from "@penstock/service";
import type { Engine } from "../kind.ts";

/** Well within a scrape's timeout, so that the process's other metrics still arrive. */
const DEADLINE_MS = 4000;

type Reading = [value: number, labels?: Record<string, string>];
export type Gauge<Values> = [name: string, description: string, read: (values: Values) => Reading[]];

/**
 * Calls `readValues` whenever metrics are collected, so that a value is either current or absent. Every replica
 * reports the same figures: queries take their `max`.
 */
export function startGauges<Values>(
  { complain }: Engine,
  readValues: () => Promise<Values>,
  wanted: Gauge<Values>[],
): Duty {
  const gauges = wanted.map(([name, description, read]) => ({
    instrument: meter().createObservableGauge(`penstock.${name}`, { description }),
    read,
  }));
  /** Shared, so that scrapes of a slow database cannot use up the pool. */
  let reading: Promise<Values> | undefined;
  let stopped = false;

  meter().addBatchObservableCallback(
    async (observer) => {
      if (stopped) return;
      reading ??= readValues().finally(() => {
        reading = undefined;
      });
      const observed = reading.then(
        (values) => {
          for (const { instrument, read } of gauges)
            for (const [value, labels] of read(values)) observer.observe(instrument, value, labels);
        },
        (error: unknown) => complain("could not read the gauges", error),
      );
      await within(DEADLINE_MS, observed);
    },
    gauges.map((gauge) => gauge.instrument),
  );
  return {
    async stop() {
      stopped = true;
    },
  };
}
