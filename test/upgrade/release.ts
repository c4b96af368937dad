import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** The release that users upgrade from. */
export const RELEASED_COMMIT = "22c4025975e9cf74abc871192edb8f4f147ab6ad";

export const THIS_TREE = fileURLToPath(new URL("../..", import.meta.url));

const CACHE = join(THIS_TREE, "node_modules/.cache/penstock-releases");

const run = promisify(execFile);

/** Runs git in this clone, and resolves to the bytes that it prints. */
export async function git(...args) {
  return (await run("git", args, { cwd: THIS_TREE, encoding: "buffer" })).stdout;
}

export async function requireReleasedCommit() {
  await git("cat-file", "-e", `${RELEASED_COMMIT}^{commit}`).catch((cause) => {
    throw new Error(
      `The upgrade tests need the released commit ${RELEASED_COMMIT}, which git cannot find here. ` +
        "If this clone is shallow, run `git fetch --unshallow`.",
      { cause },
    );
  });
}

/** Resolves to a folder with the release, installed and built. Only the first call in a clone builds it. */
export async function buildRelease() {
  const built = join(CACHE, RELEASED_COMMIT);
  if (existsSync(built)) return built;

  await requireReleasedCommit();
  await mkdir(CACHE, { recursive: true });
  // The folder gets its final name last, so a build that was interrupted is never taken for a whole one.
  const draft = await mkdtemp(join(CACHE, "unfinished-"));
  try {
    await git("archive", "--output", join(draft, "source.tar"), RELEASED_COMMIT);
    await run("tar", ["-xf", "source.tar"], { cwd: draft });
    await installAndBuild(draft);
    await rename(draft, built).catch((error) => {
      // Another test run may have finished the same build first.
      if (!existsSync(built)) throw error;
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return built;
}

async function installAndBuild(folder) {
  const { packageManager } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  // Vitest sets NODE_ENV to "test", which would change the build.
  const options = { cwd: folder, env: { ...process.env, NODE_ENV: undefined } };
  for (const args of [["install", "--frozen-lockfile"], ["build"]]) {
    await run("npx", ["-y", packageManager, ...args], options).catch(({ stdout, stderr }) => {
      throw new Error(`pnpm ${args[0]} failed for the released commit:\n${stdout}${stderr}`);
    });
  }
}
