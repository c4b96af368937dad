import { randomUUID } from "node:crypto";
import { constants, writeFile } from "node:fs";
import { lstat, mkdir, rename, unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { allEnded } from "./all-ended.ts";
import { hasCode, ignoring, syncFolder } from "./disk.ts";
import { foldersOf, TEMP_FOLDER } from "./keys.ts";
import { type ObjectToPut, StorageError } from "./object-store.ts";

// Node takes a number as `flag`, although its types allow only a string.
const write = promisify<string, Buffer, object, void>(writeFile);

// With O_DSYNC the write is its own flush, which saves each file a trip through the thread pool.
const CREATE_DURABLY = constants.O_WRONLY | constants.O_CREAT | constants.O_EXCL | constants.O_DSYNC;

/** A delete may remove an empty folder between our making it and our moving a file in. */
const MAX_FOLDER_RACES = 20;

type PendingFile = { key: string; temp: string };

/** Joins the puts of one event loop tick into one, so that their common folders are checked and flushed once. */
export function filePutter(root: string): (objects: ObjectToPut[]) => Promise<void> {
  const gathered: ObjectToPut[][] = [];
  let written = Promise.resolve();
  return (objects) => {
    if (gathered.length === 0) written = setImmediate().then(() => putFiles(root, gathered.splice(0).flat()));
    gathered.push(objects);
    // Another caller's object may have failed the joined put, so each caller tries its own objects again.
    return written.catch(() => putFiles(root, objects));
  };
}

async function putFiles(root: string, objects: ObjectToPut[]): Promise<void> {
  const stem = join(root, TEMP_FOLDER, randomUUID());
  const files = objects.map(({ key, data }, index) => ({ key, data, temp: `${stem}-${index}` }));
  const folders = [...new Set(files.flatMap(({ key }) => foldersOf(key)))];
  try {
    await makeTempFolder(root);
    await allEnded(files.map(({ temp, data }) => write(temp, data, { flag: CREATE_DURABLY })));
    await moveIn(root, folders, files);
  } catch (error) {
    await Promise.allSettled(files.map(({ temp }) => unlink(temp)));
    throw error;
  }
  // Folders that already existed are flushed too: another process may have made one and not yet flushed it.
  await allEnded(["", ...folders].map((folder) => syncFolder(join(root, folder))));
}

async function makeTempFolder(root: string): Promise<void> {
  try {
    await makeFolder(join(root, TEMP_FOLDER));
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
    const outermost = (await mkdir(root, { recursive: true })) ?? root;
    for (let made = root; made.length >= outermost.length; made = dirname(made)) {
      await syncFolder(dirname(made));
    }
    await makeFolder(join(root, TEMP_FOLDER));
  }
}

/** Makes one level only, because a recursive mkdir follows links. */
async function makeFolder(path: string): Promise<void> {
  const found = await lstat(path).catch(ignoring("ENOENT"));
  if (!found) await mkdir(path).catch(ignoring("EEXIST"));
  else if (!found.isDirectory()) {
    throw new StorageError("The storage folder has a link or a file where a folder of objects belongs.");
  }
}

async function moveIn(root: string, folders: string[], files: PendingFile[]): Promise<void> {
  const waiting = new Set(files);
  for (let races = 0; waiting.size > 0; races++) {
    try {
      for (const folder of folders) await makeFolder(join(root, folder));
      await allEnded(
        [...waiting].map((file) => rename(file.temp, join(root, file.key)).then(() => waiting.delete(file))),
      );
    } catch (error) {
      if (!hasCode(error, "ENOENT") || races === MAX_FOLDER_RACES) throw error;
    }
  }
}
