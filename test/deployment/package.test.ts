import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { noteDeadlocksOfStack } from "@penstock/testkit/run/deadlocks";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { ROOT, run } from "./manifests.ts";

const PROGRAM = `
import { type Batch, createClient, PenstockError } from "penstock/client";

export async function summarize(url: string, key: string): Promise<(string | undefined)[]> {
  const client = createClient({ url, key, tenant: "default" });
  const batch: Batch = await client.submit({ kind: "summary", items: [{ ref: "T-1", text: "The lamp flickers." }] });
  const { counts } = await client.wait(batch.id);
  const seen: (string | undefined)[] = [counts.succeeded.toFixed()];
  for await (const item of client.batches.items(batch.id)) seen.push(item.summary ?? undefined);
  await client.batches.get("missing").catch((error) => error instanceof PenstockError && seen.push(error.code));
  return seen;
}
`;

const MISTAKES = `
import { createClient } from "penstock/client";
const client = createClient({ url: "", key: "" });
client.submit({ kind: "video", items: [] });
(await client.wait("")).counts.finished;
`;

// Without what pnpm and vitest add, which would lead back to the checkout, or the developer's own settings.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_PATH$|PENSTOCK_(?!CACHE$)|OTEL_)/.test(name)),
);

let project: string, packed: { filename: string; files: { path: string }[] };
const inProject = (command, args) => run(command, args, { cwd: project, env });
const bin = () => join(project, "node_modules/.bin/penstock");
const penstock = (...args) => inProject(bin(), [...args, "--data", "data"]);
const readJson = async (path) => JSON.parse(await readFile(join(ROOT, path), "utf8"));

function tsc(file, ...flags) {
  const strictest = ["--strict", "--module", "nodenext", "--target", "es2022", "--skipLibCheck", "false"];
  return inProject(join(ROOT, "node_modules/.bin/tsc"), [...strictest, ...flags, file]);
}

beforeAll(async () => {
  project = await mkdtemp(join(tmpdir(), "penstock-consumer-"));
  const pack = ["pack", "--json", "--ignore-scripts", "--pack-destination", project];
  [packed] = Object.values(JSON.parse((await run("npm", pack, { cwd: ROOT, env })).stdout));
  await writeFile(join(project, "package.json"), '{ "type": "module" }');
  await inProject("npm", ["install", "--no-audit", "--prefer-offline", `./${packed.filename}`]);
  await cp(join(project, "node_modules/penstock/examples"), project, { recursive: true });
});

afterAll(async () => {
  noteDeadlocksOfStack(join(project, "data"));
  await rm(project, { recursive: true, force: true });
});

test("the package depends on the versions that the workspace is tested with", async () => {
  const { catalog } = parse(await readFile(join(ROOT, "pnpm-workspace.yaml"), "utf8"));
  const imaging = await readJson("packages/imaging/package.json");
  expect((await readJson("package.json")).dependencies).toEqual({
    "libheif-js": imaging.dependencies["libheif-js"],
    sharp: catalog.sharp,
    zod: catalog.zod,
  });
});

test("the tarball has no sources or maps, and each app has the notices of what it bundles", async () => {
  const paths = packed.files.map(({ path }) => path);
  expect(paths.filter((path) => /(?<!\.d)\.tsx?$|\.map$/.test(path))).toEqual([]);
  const notices = (app) =>
    readFile(join(project, `node_modules/penstock/apps/${app}/dist/THIRD-PARTY-NOTICES.txt`), "utf8");
  for (const app of await readdir(join(ROOT, "apps"))) {
    expect(await notices(app)).toContain("Permission is hereby granted");
    // Code under these licences must stay replaceable: see scripts/externals.mjs.
    expect(await notices(app)).not.toMatch(/\b[AL]?GPL-\d/);
  }
  expect(await notices("ingest")).toMatch(/^bullmq \d/m);
});

test("the installed command makes thumbnails and summaries on a stack that it starts itself", async () => {
  await penstock("thumbnails", "images/lamp.jpg", "--out", "out");
  expect(
    (await readdir(join(project, "out"), { recursive: true })).filter((name) => /\.(webp|jpe?g)$/.test(name)),
  ).toHaveLength(10);
  const { stdout } = await penstock("summarize", "tickets.csv", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ kind: "summary", status: "succeeded" });
});

test("the installed `up` serves the console, and a TypeScript program that imports the client", async () => {
  const args = ["up", "--json", "--port", "0", "--data", "data"];
  const up = spawn(bin(), args, { cwd: project, env, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(up, "exit");
  onTestFinished(async () => {
    up.kill();
    await ended;
  });
  const [line] = await once(createInterface({ input: up.stdout }), "line");
  const { url, adminKey } = JSON.parse(line);

  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
  expect(script.headers.get("content-type")).toContain("javascript");

  await writeFile(join(project, "program.ts"), PROGRAM);
  await tsc("program.ts");
  const main = `import { summarize } from "./program.js"; console.log(JSON.stringify(await summarize(...process.argv.slice(1))))`;
  const { stdout } = await inProject(process.execPath, [
    "--input-type=module",
    "--eval",
    main,
    url,
    adminKey,
  ]);
  expect(JSON.parse(stdout)).toEqual(["1", "The lamp flickers.", "not_found"]);
});

test("the client's types catch a wrong request and a wrong field", async () => {
  await writeFile(join(project, "mistakes.ts"), MISTAKES);
  const { stdout } = await tsc("mistakes.ts", "--noEmit").catch((failure) => failure);
  expect(stdout.match(/^\S+\(\d+/gm)).toEqual(["mistakes.ts(4", "mistakes.ts(5"]);
});
