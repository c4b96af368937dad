import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// These tests are apart from the default suite because llama.cpp and its libraries are a large download.
export default defineConfig({
  resolve: { alias: { "@penstock/testkit": fileURLToPath(new URL("../../testkit/src", import.meta.url)) } },
  test: { include: ["llama-server/*.test.ts"], testTimeout: 60_000 },
});
