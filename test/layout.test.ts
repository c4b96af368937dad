import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const FILES = execFileSync("git", ["ls-files", "apps", "packages", "test"], { cwd: ROOT, encoding: "utf8" })
  .trim()
  .split("\n");
const SOURCES = FILES.filter((file) => /^(apps|packages)\/[^/]+\/src\/.*(?<!\.test)\.tsx?$/.test(file)).map(
  (file) => {
    const text = readFileSync(join(ROOT, file), "utf8");
    const imports = [...text.matchAll(/(?:from |import\(|import )"([^"]+)"/g)].map((match) => match[1]);
    return { file, text, imports, folder: file.split("/", 2).join("/"), name: file.split("/")[1] };
  },
);

const NO_SQL = ["queue", "imaging", "summarizers", "intake", "storage", "outbound", "service", "contracts"];
const KINDS = ["thumbnails", "summaries"];
/** A package may import those that come after it. The two kinds do not know each other. */
const SERVICES = [...KINDS, "billing", "engine", "postgres", ...NO_SQL];
/** These stand outside the services, and see only what they have in common with them. */
const OUTSIDE = ["bench", "testkit", "local-stack", "client", ...NO_SQL];

function mayImport({ folder, name }, target) {
  if (folder.startsWith("apps/")) return [...SERVICES, "local-stack", "client"].includes(target);
  const list = SERVICES.includes(name) ? SERVICES : OUTSIDE;
  return list.includes(name) && list.indexOf(target) > list.indexOf(name) && !KINDS.includes(target);
}

test("imports run down the list of packages, and no file reaches into another package by its path", () => {
  const wrong = SOURCES.flatMap((source) =>
    source.imports
      .filter((path) =>
        path.startsWith(".")
          ? !path.endsWith("package.json") &&
            !join(dirname(source.file), path).startsWith(`${source.folder}/`)
          : path.startsWith("@penstock/") && !mayImport(source, path.split("/")[1]),
      )
      .map((path) => `${source.file} imports ${path}`),
  );
  expect(SOURCES.length).toBeGreaterThan(100);
  expect(wrong).toEqual([]);
});

test("the engine names no kind of work", () => {
  const naming = SOURCES.filter(
    ({ name, text }) => name === "engine" && /thumbnail|summar|preset|profile|ledger|document/i.test(text),
  );
  expect(naming.map(({ file }) => file)).toEqual([]);
});

test("no app holds SQL", () => {
  const holding = SOURCES.filter(
    ({ folder, text }) => folder.startsWith("apps/") && /\b(sql|prepared)`/.test(text),
  );
  expect(holding.map(({ file }) => file)).toEqual([]);
});

test.each([
  ["sharp", /node_modules\/sharp|from\s*"sharp"/, "thumbnail-worker"],
  ["a provider's SDK", /api\.anthropic\.com|api\.openai\.com/, "summary-worker"],
])("%s is in one service's bundle alone", (_, sign, service) => {
  const having = ["ingest", "thumbnail-worker", "summary-worker", "reconciler"].filter((app) => {
    const dist = join(ROOT, "apps", app, "dist");
    return readdirSync(dist).some(
      (name) => name.endsWith(".js") && sign.test(readFileSync(join(dist, name), "utf8")),
    );
  });
  expect(having).toEqual([service]);
});

test("no folder has over 20 files", () => {
  const counts = new Map();
  for (const folder of FILES.map(dirname)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  expect([...counts].filter(([, count]) => count > 20)).toEqual([]);
});
