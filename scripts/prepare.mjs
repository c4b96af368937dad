// Builds the package before it is packed. From a git URL, npm runs only `prepare`, and may have no pnpm.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";

const { npm_lifecycle_event: event, npm_config_user_agent: agent = "" } = process.env;

// For `npm install --global GIT_URL`, npm links its temporary clone into the place where it is about to
// unpack the package, then deletes the clone with the package in it, and reports success.
const place = join(process.env.npm_config_global_prefix ?? "", "lib/node_modules/penstock");
if (process.env._PACOTE_NO_PREPARE_ && existsSync(place) && realpathSync(place) === process.cwd()) {
  console.error("npm cannot install this package globally from a git URL. Run these instead:");
  console.error("  npm pack GIT_URL\n  npm install --global ./penstock-*.tgz");
  process.exit(1);
}

// pnpm runs `prepare` after every install, which needs no build, and `prepack` when it packs.
if (event === "prepack" || !agent.startsWith("pnpm/")) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  // Standard output belongs to `npm pack --json`.
  const pnpm = (...args) => execFileSync("npx", ["-y", packageManager, ...args], { stdio: ["ignore", 2, 2] });
  pnpm("install", "--frozen-lockfile", "--ignore-scripts");
  pnpm("build");
}
