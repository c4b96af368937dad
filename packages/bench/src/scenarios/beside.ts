// Compares this checkout with another one that is built. Only the apps differ: both stacks are started by this one's code.

import { join } from "node:path";
import { DEFAULT_PRESET } from "@penstock/contracts";
import type { System, SystemOptions } from "@penstock/testkit/system";
import { loadSets, serveSet } from "../corpus.ts";
import { newProvider, timeDocuments } from "../documents.ts";
import { penstockRacer } from "../image-race.ts";
import { flushDisks, interleaved } from "../measure.ts";
import { newStack } from "../resources.ts";
import { type Figure, perSecond, type Scenario } from "../scenario.ts";

const DOCUMENTS = 10_000;

/** Warms a stack up, and gives the run that is timed on it. */
type Prepare = (system: System) => Promise<() => Promise<number>>;

async function compare(
  what: string,
  count: number,
  runs: number,
  [ours, theirs]: [System, System],
  prepare: Prepare,
): Promise<Figure> {
  const [runHere, runThere] = [await prepare(ours), await prepare(theirs)];
  const { here, there } = await interleaved(runs, {
    here: () => flushDisks().then(runHere),
    there: () => flushDisks().then(runThere),
  });
  const rates = `${perSecond(count, here)} here, ${perSecond(count, there)} there`;
  return { what, measured: `${(here / there).toFixed(2)} of the other checkout's time (${rates})` };
}

export function scenariosBeside(checkout: string): Record<string, Scenario> {
  const newStacks = async (options?: SystemOptions): Promise<[System, System]> => [
    await newStack(options),
    await newStack({ ...options, apps: join(checkout, "apps") }),
  ];
  return {
    async *thumbnails({ corpus, runs }) {
      const stacks = await newStacks();
      for (const set of await loadSets(corpus)) {
        const urls = await serveSet(set);
        const prepare: Prepare = async (system) => (await penstockRacer(system, DEFAULT_PRESET, urls)).run;
        yield compare(`default preset, ${set.name}`, urls.length, runs, stacks, prepare);
      }
    },
    async *"first-import"() {
      const { profiles } = await newProvider();
      yield compare(
        "10,000 documents after a few small batches",
        DOCUMENTS,
        1,
        await newStacks({ profiles }),
        async (system) => async () => {
          for (let batch = 0; batch < 40; batch++) {
            await timeDocuments(system, 2);
            if (batch === 10) await system.sql("vacuum analyze");
          }
          return timeDocuments(system, DOCUMENTS);
        },
      );
    },
    async *summaries({ runs }) {
      const { profiles } = await newProvider();
      yield compare(
        "10,000 short documents",
        DOCUMENTS,
        runs,
        await newStacks({ profiles }),
        async (system) => {
          await timeDocuments(system, 3000);
          return () => timeDocuments(system, DOCUMENTS);
        },
      );
    },
  };
}
