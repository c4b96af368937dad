// Builds what the package exports as `penstock/client`. The workspace itself imports the source.
import { execFileSync } from "node:child_process";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });
execFileSync("tsc", ["--project", "tsconfig.build.json"], { stdio: "inherit" });

// The contracts are no package of their own once installed, so their declarations lie beside the client's.
const declarations = "dist/types/client/src";
for (const name of await readdir(declarations)) {
  const path = join(declarations, name);
  const text = await readFile(path, "utf8");
  await writeFile(path, text.replaceAll('"@penstock/contracts"', '"../../contracts/src/index.ts"'));
}

await build({
  entryPoints: ["src/index.ts"],
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "neutral",
  target: "es2022",
  logLevel: "warning",
});
