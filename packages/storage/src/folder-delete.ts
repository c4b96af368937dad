import { lstat, readdir, rmdir, unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { allEnded } from "./all-ended.ts";
import { ABSENT, ignoring, locate, syncFolder } from "./disk.ts";
import { foldersOf, TEMP_FOLDER } from "./keys.ts";
import { StorageError } from "./object-store.ts";

const NOT_REMOVABLE = ["ENOENT", "ENOTDIR", "ENOTEMPTY", "EEXIST", "EBUSY"];

/** Deletes in one folder at a time, to leave the thread pool free for reads and writes, which are more urgent. */
export async function deleteFiles(root: string, keys: string[], signal?: AbortSignal): Promise<void> {
  const changed = new Set<string>();
  const byFolder = new Map<string, string[]>();
  for (const key of keys) if (!byFolder.get(dirname(key))?.push(key)) byFolder.set(dirname(key), [key]);
  for (const [folder, inside] of byFolder) {
    if (!(await locate(root, folder))) continue;
    if (signal?.aborted) throw new StorageError("The storage folder did not answer in time.");
    await allEnded(inside.map((key) => unlink(join(root, key)).catch(ignoring(...ABSENT, "EISDIR"))));
    for (const parent of ["", ...inside.flatMap(foldersOf)]) changed.add(parent);
  }
  const innermostFirst = [...changed].sort((a, b) => b.length - a.length);
  for (const folder of innermostFirst) {
    if (folder !== "") await rmdir(join(root, folder)).catch(ignoring(...NOT_REMOVABLE));
  }
  // The folders that remain are flushed, because an erased object must not come back after a power cut.
  for (const folder of innermostFirst) await syncFolder(join(root, folder));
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
