// `assemble.mjs OUT` makes OUT/NAME for each built service: all that it needs and nothing else.
// There it runs as `node service/dist/main.js`. An image is this folder on top of Node.
import { existsSync } from "node:fs";
import { cp, mkdir, readFile, realpath, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { EXTERNALS } from "./externals.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SERVICES = ["ingest", "thumbnail-worker", "summary-worker", "reconciler"];

/** Copies what pnpm installed, so the versions are the lockfile's and no registry is asked. */
async function copyLibrary(name, dependent, modules) {
  const places = createRequire(join(dependent, "package.json")).resolve.paths(name);
  const source = await realpath(places.map((place) => join(place, name)).find(existsSync) ?? name);
  await cp(source, join(modules, name), {
    recursive: true,
    filter: (path) => path !== join(source, "node_modules"),
  });
  const manifest = JSON.parse(await readFile(join(source, "package.json"), "utf8"));
  // Of sharp's optional binaries, only this platform's are installed.
  const optional = Object.keys(manifest.optionalDependencies ?? {}).filter((each) =>
    existsSync(join(source.slice(0, -name.length), each)),
  );
  for (const each of [...Object.keys(manifest.dependencies ?? {}), ...optional]) {
    if (!existsSync(join(modules, each))) await copyLibrary(each, source, modules);
  }
}

async function assemble(service, folder) {
  const copy = (from, to) => cp(join(ROOT, from), join(folder, to), { recursive: true });
  await mkdir(folder);
  await writeFile(join(folder, "package.json"), '{ "type": "module" }\n');
  await copy("LICENSE", "LICENSE");
  await copy(`apps/${service}/dist`, "service/dist");
  if (service === "ingest") await copy("apps/console/dist", "console/dist");
  for (const name of EXTERNALS[service] ?? []) await copyLibrary(name, ROOT, join(folder, "node_modules"));
}

const [out] = process.argv.slice(2);
if (!out) {
  console.error("Usage: node scripts/assemble.mjs OUT");
  process.exit(2);
}
await mkdir(out, { recursive: true });
await Promise.all(SERVICES.map((service) => assemble(service, join(out, service))));
