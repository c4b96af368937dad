// Vitest runs this before each test file that needs servers.
import { randomBytes } from "node:crypto";
import { findDeadlocks } from "@penstock/testkit/run/deadlocks";
import { FILE_ID } from "@penstock/testkit/run/test-run";
import { afterAll } from "vitest";

process.env[FILE_ID] = `test_${randomBytes(6).toString("hex")}`;

// Hooks run in reverse order, so this one runs after the file has stopped its servers.
afterAll(async () => {
  const deadlocks = await findDeadlocks();
  if (deadlocks.length > 0) throw new Error(`Postgres logged a deadlock:\n${deadlocks.join("\n")}`);
});
