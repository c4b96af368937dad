// Builds the package before it is packed. From a git URL, npm runs only `prepare`, and may have no pnpm.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { npm_lifecycle_event: event, npm_config_user_agent: agent = "" } = process.env;

// pnpm runs `prepare` after every install, which needs no build, and `prepack` when it packs.
if (event === "prepack" || !agent.startsWith("pnpm/")) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  // Standard output belongs to `npm pack --json`.
  const pnpm = (...args) => execFileSync("npx", ["-y", packageManager, ...args], { stdio: ["ignore", 2, 2] });
  pnpm("install", "--frozen-lockfile", "--ignore-scripts");
  pnpm("build");
}
