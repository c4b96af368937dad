import { UNFINISHED_STATES } from "@penstock/contracts";
import { type Gauges, readGauges } from "@penstock/db";
import type { Backend } from "@penstock/lifecycle";
import { type Duty, meter, within } from "@penstock/service";

/** Well within a scrape's timeout, so that the process's other metrics still arrive. */
const DEADLINE_MS = 4000;

type Reading = [value: number, labels?: Record<string, string>];

const byKind =
  (field: "eligible" | "oldestEligibleSeconds" | "workers" | "slots") =>
  ({ kinds }: Gauges): Reading[] =>
    kinds.map((each) => [each[field], { kind: each.kind }]);

const GAUGES: [name: string, description: string, read: (gauges: Gauges) => Reading[]][] = [
  ["items.eligible", "Items that could start now", byKind("eligible")],
  [
    "items.eligible.oldest.age.seconds",
    "How long the oldest eligible item has been so",
    byKind("oldestEligibleSeconds"),
  ],
  [
    "queue.depth",
    "Unfinished items",
    ({ kinds }) =>
      kinds.flatMap((each) =>
        UNFINISHED_STATES.map((state): Reading => [each[state], { kind: each.kind, state }]),
      ),
  ],
  ["workers", "Worker processes that hold a lease", byKind("workers")],
  ["slots", "The slots of those workers", byKind("slots")],
  [
    "profile.blocked",
    "1 for each profile whose provider refuses calls",
    ({ blockedProfiles }) => blockedProfiles.map((labels) => [1, labels]),
  ],
  [
    "drift",
    "Drift that the last finished reconciliation left",
    ({ reconciled }) => (reconciled ? [[reconciled.drift]] : []),
  ],
  [
    "reconciliation.last.finished.timestamp.seconds",
    "When the last reconciliation finished; 0 if none has",
    ({ reconciled }) => [[reconciled?.epochSeconds ?? 0]],
  ],
];

/**
 * Reads Postgres when metrics are collected, so a value is current or absent. Every replica reports
 * the same figures: queries take their `max`.
 */
export function startGauges({ db, complain }: Backend): Duty {
  const gauges = GAUGES.map(([name, description, read]) => ({
    instrument: meter().createObservableGauge(`penstock.${name}`, { description }),
    read,
  }));
  /** Shared, so that scrapes of a slow database cannot use up the pool. */
  let reading: Promise<Gauges> | undefined;
  let stopped = false;

  meter().addBatchObservableCallback(
    async (observer) => {
      if (stopped) return;
      reading ??= readGauges(db).finally(() => {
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
