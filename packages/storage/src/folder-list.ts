import { lstatSync, readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { ABSENT, hasCode, locate } from "./disk.ts";
import { byBytes, isKey } from "./keys.ts";
import type { ListedObject } from "./object-store.ts";

const PAGE_SIZE = 1000;
const SLICE_MS = 10;

/** Synchronous calls cost a fraction of the thread pool's, so the walk runs in slices and yields between them. */
export async function* listFiles(root: string, prefix: string): AsyncGenerator<ListedObject[]> {
  if (prefix !== "" && !(await locate(root, prefix.slice(0, -1)))) return;
  let page: ListedObject[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const object of walk(root, prefix, prefix === "" ? ["ENOENT"] : ABSENT)) {
    if (object && page.push(object) === PAGE_SIZE) {
      yield page;
      page = [];
    }
    if (performance.now() > sliceEnd) {
      await setImmediate();
      sliceEnd = performance.now() + SLICE_MS;
    }
  }
  if (page.length > 0) yield page;
}

/** The listing skips a subfolder that we cannot enter, such as `lost+found`, since we could not read its files. */
const ABSENT_OR_CLOSED = [...ABSENT, "EACCES", "EPERM"];

/** Yields undefined for an entry that is no object, so that the caller can pause among any number of them. */
function* walk(root: string, prefix: string, skipped: string[]): Generator<ListedObject | undefined> {
  // The folder `a` is met before the file `a-b`, but `a/x` sorts after it, so folders wait here until they are next.
  const waiting: string[] = [];
  function* enterFoldersBefore(key?: string): Generator<ListedObject | undefined> {
    for (let next = waiting.at(-1); next && (!key || byBytes(next, key) < 0); next = waiting.at(-1)) {
      waiting.pop();
      yield* walk(root, next, ABSENT_OR_CLOSED);
    }
  }

  let previous = "";
  for (const name of tryIgnoring(skipped, () => readdirSync(`${root}/${prefix}`).sort(byBytes)) ?? []) {
    const key = prefix + name;
    // A name that is not UTF-8 is read with replacement characters, so it can repeat another file's name.
    if (name === previous || !isKey(key)) continue;
    previous = name;
    if (waiting.length > 0) yield* enterFoldersBefore(key);
    const found = tryIgnoring([...skipped, ...ABSENT], () => lstatSync(`${root}/${key}`));
    if (found?.isDirectory()) waiting.push(`${key}/`);
    yield found?.isFile() ? { key, size: found.size, modifiedAt: found.mtime } : undefined;
  }
  yield* enterFoldersBefore();
}

function tryIgnoring<T>(codes: string[], call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (!hasCode(error, ...codes)) throw error;
  }
}
