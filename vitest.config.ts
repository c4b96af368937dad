import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import { LongestFirst } from "./test/runner/longest-first.ts";
import { packageTestsWithServers } from "./test/runner/test-files.ts";

const withServers = packageTestsWithServers();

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
          globalSetup: "test/runner/shared-postgres.ts",
          setupFiles: "test/runner/fail-on-deadlock.ts",
        },
      },
    ],
  },
});
