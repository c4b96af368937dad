import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // An alias, since the testkit depends on packages whose own tests use it.
  resolve: {
    alias: { "@penstock/testkit": fileURLToPath(new URL("packages/testkit/src", import.meta.url)) },
  },
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts", "test/**/*.test.ts"],
    // Tests run real servers and worker processes, which need the cores more than a second file does.
    fileParallelism: false,
    testTimeout: 60_000,
    hookTimeout: 300_000,
  },
});
