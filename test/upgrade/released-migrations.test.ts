import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { git, RELEASED_COMMIT, requireReleasedCommit, THIS_TREE } from "./release.ts";

const MIGRATION = /^packages\/[^/]+\/src\/(.+\/)?migrations\/\d{3}-[^/]+$/;

async function migrationsOfRelease() {
  const paths = String(await git("ls-tree", "-r", "--name-only", RELEASED_COMMIT)).split("\n");
  return paths.filter((path) => MIGRATION.test(path));
}

async function migrationsOfThisTree() {
  const paths = [];
  for (const name of await readdir(join(THIS_TREE, "packages"))) {
    const source = `packages/${name}/src`;
    // A package that was removed can leave its node_modules behind, in a folder without source.
    const files = await readdir(join(THIS_TREE, source), { recursive: true }).catch(() => []);
    paths.push(...files.map((file) => `${source}/${file}`));
  }
  return paths.filter((path) => MIGRATION.test(path));
}

test("the released migrations are byte for byte as they were released, wherever they now are", async () => {
  await requireReleasedCommit();
  const released = await migrationsOfRelease();
  const current = await migrationsOfThisTree();
  expect(released).toHaveLength(8);

  for (const path of released) {
    const copies = current.filter((other) => basename(other) === basename(path));
    expect(copies, basename(path)).toHaveLength(1);
    const original = await git("show", `${RELEASED_COMMIT}:${path}`);
    // Latin-1 has one character for each byte, so the comparison is exact and a failure shows a readable diff.
    expect(await readFile(join(THIS_TREE, copies[0]), "latin1"), copies[0]).toBe(original.toString("latin1"));
  }
});
