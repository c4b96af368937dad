import { exec } from "node:child_process";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };

test("the faults script runs the round that it is given", async () => {
  // The script installs and builds first. That has been done.
  const steps = manifest.scripts.faults.split(" && ").filter((step) => !step.startsWith("pnpm "));
  const tools = fileURLToPath(new URL("../../node_modules/.bin", import.meta.url));

  const { stdout } = await promisify(exec)(`${steps.join(" && ")} --only "Redis flushed" --seed 8`, {
    cwd: new URL("..", import.meta.url),
    env: { ...process.env, PATH: `${tools}${delimiter}${process.env.PATH}` },
  });

  expect(stdout).toContain("ok   Redis flushed (seed 8)");
  expect(stdout).toContain("1 of 1 rounds kept every promise.");
}, 400_000);
