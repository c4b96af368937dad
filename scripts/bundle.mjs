// Bundles the package in the current folder: `bundle.mjs [NAME=]ENTRY...` writes dist/NAME.js.
// One file starts several times faster than a tree of modules, and deploys without the workspace.
import { rm } from "node:fs/promises";
import { parse } from "node:path";
import { build } from "esbuild";

const entryPoints = process.argv.slice(2).map((argument) => {
  const [entry, name] = argument.split("=").reverse();
  return { in: entry, out: name ?? parse(entry).name };
});

await rm("dist", { recursive: true, force: true });
await build({
  entryPoints,
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  sourcemap: "linked",
  sourcesContent: false,
  logLevel: "warning",
  // Native code cannot be bundled.
  external: ["sharp", "pg-native"],
  // CommonJS dependencies call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
});
