import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** An import of a part of the testkit that needs a server, a browser or the built apps. */
const SERVER_IMPORT =
  /"@penstock\/testkit\/(built-apps|database|observers\/browser|run\/deadlocks|s3-server|servers|stack|system|test-server|tools)"/;
const RELATIVE_IMPORT = /from "(\.[^"]+\.ts)"/g;

/** The tests of apps and packages that need a server or the built apps. The rest of them are the unit tests. */
export function packageTestsWithServers(): string[] {
  return ["apps", "packages"]
    .flatMap((parent) => readdirSync(join(ROOT, parent)).map((name) => join(ROOT, parent, name, "src")))
    .flatMap(testsIn)
    .filter((file) => needsServers(file))
    .map((file) => relative(ROOT, file));
}

function testsIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".test.ts")).map((name) => join(folder, name));
}

/** Follows relative imports too, since a test may leave it to a fixture to start its servers. */
function needsServers(file: string, seen = new Set<string>()): boolean {
  if (seen.has(file) || !existsSync(file)) return false;
  seen.add(file);
  const source = readFileSync(file, "utf8");
  const imported = [...source.matchAll(RELATIVE_IMPORT)].map(([, path = ""]) => join(dirname(file), path));
  return SERVER_IMPORT.test(source) || imported.some((each) => needsServers(each, seen));
}
