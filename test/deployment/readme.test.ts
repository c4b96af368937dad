import { execFile } from "node:child_process";
import { cp, mkdtemp, readFile, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { CLI, testEnv } from "@penstock/testkit/built-apps";
import { noteDeadlocksOfStack } from "@penstock/testkit/run/deadlocks";
import { expect, onTestFinished, test } from "vitest";

const root = fileURLToPath(new URL("../..", import.meta.url));
const readme = await readFile(join(root, "README.md"), "utf8");

test("the README's commands work, and write what they name", async () => {
  const cwd = await mkdtemp(join(tmpdir(), "penstock-readme-"));
  onTestFinished(() => rm(cwd, { recursive: true }));
  await cp(join(root, "examples"), join(cwd, "examples"), { recursive: true });
  const env = { ...testEnv(), PENSTOCK_DATA: join(cwd, "data") };
  onTestFinished(() => noteDeadlocksOfStack(env.PENSTOCK_DATA));
  // The package's scripts build and then run the command. The build has been done.
  const commands = [...readme.matchAll(/^npx -y pnpm (?:penstock (.+)|(demo))/gm)].map((match) =>
    (match[1] ?? match[2]).split(" "),
  );
  expect(commands.map(([name]) => name)).toEqual(["demo", "thumbnails", "summarize", "usage"]);

  for (const words of commands) {
    const { stdout } = await promisify(execFile)(process.execPath, [CLI, ...words], { cwd, env });
    expect(stdout).toMatch(/succeeded/);
    if (words.includes("--out")) expect((await stat(join(cwd, words.at(-1)))).size).toBeGreaterThan(0);
  }
}, 120_000);

test("every page that the README links to exists", async () => {
  const pages = [...readme.matchAll(/\]\(([^)#]+)/g)].map((match) => match[1]);
  expect(pages.length).toBeGreaterThan(10);
  await Promise.all(pages.map((page) => stat(join(root, page))));
});
