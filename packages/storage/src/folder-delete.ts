import { lstat, readdir, rmdir, unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { allEnded } from "./all-ended.ts";
import { ABSENT, hasCode, ignoring, locate, syncFolder } from "./disk.ts";
import { foldersOf, TEMP_FOLDER } from "./keys.ts";

/** One folder at a time: deleting is never urgent, and the thread pool is shared with work that is. */
export async function deleteFiles(root: string, keys: string[]): Promise<void> {
  const changed = new Set<string>();
  const byFolder = new Map<string, string[]>();
  for (const key of keys) if (!byFolder.get(dirname(key))?.push(key)) byFolder.set(dirname(key), [key]);
  for (const [folder, inside] of byFolder) {
    if (!(await locate(root, folder))) continue;
    await allEnded(inside.map((key) => unlink(join(root, key)).catch(ignoring(...ABSENT, "EISDIR"))));
    for (const holder of ["", ...inside.flatMap(foldersOf)]) changed.add(holder);
  }
  const innermostFirst = [...changed].sort((a, b) => b.length - a.length);
  const kept: string[] = [];
  for (const folder of innermostFirst) {
    if (folder === "" || !(await removeIfEmpty(join(root, folder)))) kept.push(folder);
  }
  // An erased object must not come back after a power cut.
  for (const folder of kept) await syncFolder(join(root, folder));
}

async function removeIfEmpty(path: string): Promise<boolean> {
  try {
    await rmdir(path);
    return true;
  } catch (error) {
    if (!hasCode(error, "ENOENT", "ENOTDIR", "ENOTEMPTY", "EEXIST", "EBUSY")) throw error;
    return false;
  }
}

export async function sweepTempFiles(root: string, olderThan: Date): Promise<number> {
  const folder = await locate(root, TEMP_FOLDER);
  if (!folder) return 0;
  let swept = 0;
  for (const name of await readdir(folder)) {
    const found = await lstat(join(folder, name)).catch(ignoring(...ABSENT));
    if (!found?.isFile() || found.mtime >= olderThan) continue;
    await unlink(join(folder, name)).catch(ignoring("ENOENT"));
    swept++;
  }
  return swept;
}
