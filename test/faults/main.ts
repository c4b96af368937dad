import { parseArgs } from "node:util";
import { FAULTS } from "./catalogue/index.ts";
import type { Fault } from "./fault.ts";
import { runRound } from "./round.ts";

const USAGE = "Usage: faults [--rounds N] [--seed N] [--parallel N] [--only TEXT]";

const { values } = parseArgs({
  options: {
    rounds: { type: "string" },
    seed: { type: "string", default: "1" },
    parallel: { type: "string", default: "4" },
    only: { type: "string", default: "" },
  },
});
const faults = FAULTS.filter((fault) => new RegExp(values.only).test(fault.name));
const [rounds, seed, parallel] = [
  Number(values.rounds ?? faults.length),
  Number(values.seed),
  Number(values.parallel),
];
if (faults.length === 0 || ![rounds, seed + 1, parallel].every((n) => Number.isInteger(n) && n > 0)) {
  console.error(
    [USAGE, "--only is a pattern for these names:", ...FAULTS.map(({ name }) => name)].join("\n"),
  );
  process.exit(2);
}

const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
let started = 0;
let failed = 0;

async function runRounds(): Promise<void> {
  while (started < rounds) {
    const fault = faults[started % faults.length] as Fault;
    // Each pass through the faults has the next seed, so that --only and --seed repeat any one round.
    const roundSeed = seed + Math.floor(started++ / faults.length);
    const title = `${fault.name} (seed ${roundSeed})`;
    try {
      const { recoveryMs, shutdownMs, items, lostAttempts, unknownCalls } = await runRound(
        fault,
        `${roundSeed}`,
      );
      const times = `recovery ${seconds(recoveryMs)}, shutdown ${seconds(shutdownMs)}`;
      console.log(
        `ok   ${title}: ${times}, ${items} items, ${lostAttempts} lost attempts, ${unknownCalls} unknown calls`,
      );
    } catch (error) {
      failed++;
      console.log(`FAIL ${title}: ${(error as Error).message}`);
    }
  }
}

await Promise.all(Array.from({ length: parallel }, runRounds));
console.log(`${rounds - failed} of ${rounds} rounds kept every promise.`);
process.exitCode = failed > 0 ? 1 : 0;
