import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import { LongestFirst } from "./test/runner/longest-first.ts";
import { packageTestsWithServers } from "./test/runner/test-files.ts";

const withServers = packageTestsWithServers();
const FAULT_ROUNDS = "test/faults/faults.test.ts";
const SERVER_SETUP = {
  globalSetup: "test/runner/shared-postgres.ts",
  setupFiles: "test/runner/fail-on-deadlock.ts",
};

export default defineConfig({
  // An alias, since the testkit depends on packages whose own tests use it.
  resolve: {
    alias: { "@penstock/testkit": fileURLToPath(new URL("packages/testkit/src", import.meta.url)) },
  },
  test: {
    // Tests of the stack spend much of their time waiting, so it takes more files than cores to keep the cores busy.
    maxWorkers: Math.min(availableParallelism() + 2, 8),
    sequence: { sequencer: LongestFirst },
    testTimeout: 60_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{apps,packages}/*/src/**/*.test.ts"],
          exclude: [...defaultExclude, ...withServers],
        },
      },
      {
        extends: true,
        test: {
          name: "servers",
          include: ["test/**/*.test.ts", ...withServers],
          exclude: [...defaultExclude, FAULT_ROUNDS],
          ...SERVER_SETUP,
        },
      },
      {
        extends: true,
        test: {
          name: "faults",
          include: [FAULT_ROUNDS],
          // A round must recover within 30 s, so the rounds get the cores to themselves, after all other tests.
          sequence: { groupOrder: 1 },
          // A round spends much of its time waiting, and uses about half of a core.
          maxConcurrency: Math.min(2 * availableParallelism() + 1, 12),
          ...SERVER_SETUP,
        },
      },
    ],
  },
});
