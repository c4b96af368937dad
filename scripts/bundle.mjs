// Bundles the package in the current folder: `bundle.mjs DIR/NAME.ts...` writes dist/NAME.js.
// One file starts several times faster than a tree of modules, and deploys without the workspace.
import { rm, writeFile } from "node:fs/promises";
import { parse } from "node:path";
import { build } from "esbuild";
import { EXTERNALS } from "./externals.mjs";
import { notices } from "./notices.mjs";

const entryPoints = process.argv.slice(2).map((entry) => ({ in: entry, out: parse(entry).name }));

await rm("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints,
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  sourcemap: "linked",
  sourcesContent: false,
  // Less to parse at each start. Names stay and lines stay short, so a stack trace can still be read.
  minifyWhitespace: true,
  lineLimit: 160,
  metafile: true,
  logLevel: "warning",
  // pg asks for pg-native only if it is told to use it.
  external: [...Object.values(EXTERNALS).flat(), "pg-native"],
  // CommonJS dependencies call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
});
await writeFile("dist/THIRD-PARTY-NOTICES.txt", await notices(metafile));
