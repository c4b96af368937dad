// Compares this checkout with another one that is built. Only the apps differ: both stacks are started by this one's code.
import { join } from "node:path";
import { DEFAULT_PRESET } from "@penstock/contracts";
import { startImageHost } from "@penstock/testkit/image-host";
import type { System, SystemOptions } from "@penstock/testkit/system";
import { countFor, loadSets, serveSet } from "../corpus.ts";
import { timeDocuments, withProvider } from "../documents.ts";
import { penstockRacer } from "../image-race.ts";
import { flushDisks, interleaved } from "../measure.ts";
import { type Figure, perSecond, type Scenario } from "../scenario.ts";
import { onStack } from "../stack.ts";

const DOCUMENTS = 10_000;

type Run = () => Promise<number>;

/** `warmUp` readies one stack for `count` items, and gives the run that is timed on it. */
type Compare = (what: string, count: number, warmUp: (system: System) => Promise<Run>) => Promise<Figure>;

export function scenariosBeside(checkout: string): Record<string, Scenario> {
  const onBothStacks = (
    runs: number,
    options: SystemOptions,
    body: (compare: Compare) => AsyncIterable<Figure>,
  ): AsyncIterable<Figure> =>
    onStack(options, (ours) =>
      onStack({ ...options, apps: join(checkout, "apps") }, (theirs) =>
        body(async (what, count, warmUp) => {
          const [runHere, runThere] = [await warmUp(ours), await warmUp(theirs)];
          const { here, there } = await interleaved(runs, {
            here: () => flushDisks().then(runHere),
            there: () => flushDisks().then(runThere),
          });
          const rates = `${perSecond(count, here)} here, ${perSecond(count, there)} there`;
          return { what, measured: `${(here / there).toFixed(2)} of the other checkout's time (${rates})` };
        }),
      ),
    );

  return {
    thumbnails: ({ corpus, runs }) =>
      onBothStacks(runs, {}, async function* (compare) {
        for (const set of await loadSets(corpus)) {
          const host = await startImageHost();
          const urls = serveSet(host, set, Math.max(24, await countFor(set, 100)));
          yield await compare(
            `default preset, ${set.name}`,
            urls.length,
            async (system) => (await penstockRacer(system, DEFAULT_PRESET, urls)).run,
          );
          await host.stop();
        }
      }),
    summaries: ({ runs }) =>
      withProvider({}, {}, (provider, profiles) =>
        onBothStacks(runs, { profiles }, async function* (compare) {
          yield await compare("10,000 short documents", DOCUMENTS, async (system) => {
            await timeDocuments(system, 3000);
            return () => {
              provider.bill.length = 0;
              return timeDocuments(system, DOCUMENTS);
            };
          });
        }),
      ),
  };
}
