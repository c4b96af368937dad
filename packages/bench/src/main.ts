import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { stoppingAfter } from "./resources.ts";
import type { Scenario } from "./scenario.ts";
import { scenariosBeside } from "./scenarios/beside.ts";
import { largeBodies } from "./scenarios/bodies.ts";
import { oneImageCommand } from "./scenarios/command.ts";
import { consolePages } from "./scenarios/console.ts";
import { hangingHosts, ownBacklog } from "./scenarios/fairness.ts";
import { features } from "./scenarios/features.ts";
import { millionObjects, millionRows, storedItems, workerMemory } from "./scenarios/growth.ts";
import { providerLimits, tenantLimits } from "./scenarios/limits.ts";
import { forbiddenTenant } from "./scenarios/provider-trouble.ts";
import { readers } from "./scenarios/readers.ts";
import { recipes } from "./scenarios/recipes.ts";
import { manyTenants, scaleOut, shortDocuments } from "./scenarios/summaries.ts";
import { defaultPreset, oneOutput, sameSettings, stackCost, unchanged } from "./scenarios/thumbnails.ts";

const SCENARIOS: Record<string, Scenario> = {
  thumbnails: defaultPreset,
  summaries: shortDocuments,
  command: oneImageCommand,
  "same-settings": sameSettings,
  "stack-cost": stackCost,
  "one-output": oneOutput,
  unchanged,
  recipes,
  "many-tenants": manyTenants,
  "scale-out": scaleOut,
  "tenant-limits": tenantLimits,
  "hanging-hosts": hangingHosts,
  "own-backlog": ownBacklog,
  "provider-limits": providerLimits,
  "forbidden-tenant": forbiddenTenant,
  "million-rows": millionRows,
  "million-objects": millionObjects,
  "stored-items": storedItems,
  "worker-memory": workerMemory,
  "large-bodies": largeBodies,
  readers,
  features,
  console: consolePages,
};
const USUAL = ["thumbnails", "summaries", "command"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: "string" },
    beside: { type: "string" },
    runs: { type: "string", default: "3" },
    all: { type: "boolean" },
    help: { type: "boolean" },
  },
});
const runs = Number(values.runs);
// pnpm runs its scripts in the repository's root, and INIT_CWD is where the user typed the command.
const [corpus, beside] = [values.corpus, values.beside].map(
  (path) => path && resolve(process.env.INIT_CWD ?? "", path),
);
const known = beside ? scenariosBeside(beside) : SCENARIOS;
const usual = USUAL.filter((name) => name in known);
const names = values.all ? Object.keys(known) : positionals.length > 0 ? positionals : usual;
const scenarios = names.flatMap((name) => known[name] ?? []);
if (values.help || scenarios.length < names.length || !(runs >= 1)) {
  console.error(
    `usage: pnpm bench [--corpus DIR] [--beside CHECKOUT] [--runs N] [--all | SCENARIO...]\nscenarios: ${Object.keys(known).join(", ")}`,
  );
  process.exit(values.help ? 0 : 2);
}

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}, medians of ${runs}\n`,
);
console.log("| work | measured | target | |\n|---|---|---|---|");
for (const scenario of scenarios) {
  await stoppingAfter(async () => {
    for await (const { what, measured, target = "", met } of scenario({ corpus, runs })) {
      console.log(
        `| ${what} | ${measured} | ${target} | ${met === undefined ? "" : met ? "met" : "missed"} |`,
      );
    }
  });
}
