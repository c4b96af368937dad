import { lstat, open, readFile } from "node:fs/promises";
import { ABSENT, fail, hasCode, locate } from "./disk.ts";
import { deleteFiles, sweepTempFiles } from "./folder-delete.ts";
import { listFiles } from "./folder-list.ts";
import { filePutter } from "./folder-put.ts";
import { assertKey, assertPrefix, isKey } from "./keys.ts";
import type { ObjectStore } from "./object-store.ts";

/** A key is a path below `root`. Only regular files are objects. */
export function createFolderStore(root: string): ObjectStore {
  const putFiles = filePutter(root);

  async function withFile<T>(
    key: string,
    use: (path: string, size: number) => Promise<T>,
  ): Promise<T | undefined> {
    try {
      const path = isKey(key) ? await locate(root, key) : undefined;
      if (!path) return undefined;
      const found = await lstat(path);
      return found.isFile() ? await use(path, found.size) : undefined;
    } catch (error) {
      return hasCode(error, ...ABSENT) ? undefined : fail(error);
    }
  }

  return {
    async put(objects) {
      for (const { key } of objects) assertKey(key);
      if (objects.length > 0) await putFiles(objects).catch(fail);
    },
    get: (key) => withFile(key, (path) => readFile(path)),
    open: (key) =>
      withFile(key, async (path) => {
        const file = await open(path);
        try {
          // The size is read from the open file, because an overwrite may have replaced the one at the path.
          const { size } = await file.stat();
          // Knowing the end saves the read that would find it.
          return { size, body: file.createReadStream({ end: Math.max(size - 1, 0) }) };
        } catch (error) {
          await file.close();
          throw error;
        }
      }),
    size: (key) => withFile(key, async (_path, size) => size),
    delete: (keys, signal) => deleteFiles(root, keys.filter(isKey), signal).catch(fail),
    async *list(prefix) {
      assertPrefix(prefix);
      try {
        yield* listFiles(root, prefix);
      } catch (error) {
        fail(error);
      }
    },
    sweep: (olderThan) => sweepTempFiles(root, olderThan).catch(fail),
    close: async () => {},
  };
}
