import * as fs from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { StorageError } from "./object-store.ts";

// Plain descriptors cost less CPU than the FileHandle objects of fs/promises.
const openFile = promisify(fs.open);
const fsync = promisify(fs.fsync);

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? "");
}

/** For `catch`: turns errors with these codes into undefined. */
export function ignoring(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasCode(error, ...codes)) throw error;
  };
}

export const ABSENT = ["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"];

/** Throws a StorageError that says what went wrong without the path, since tenants can read the message. */
export function fail(error: unknown): never {
  if (error instanceof StorageError) throw error;
  const { code, message } = error as NodeJS.ErrnoException;
  const what = /^E[A-Z]+: [^,]+/.exec(message)?.[0] ?? code ?? "unknown error";
  throw new StorageError(`The storage folder cannot be used (${what}).`, { cause: error });
}

/** Returns the real path of `relative`, or undefined if it is absent or any link below the root leads to it. */
export async function locate(root: string, relative: string): Promise<string | undefined> {
  const path = join(root, relative);
  const real = await fs.promises.realpath(path).catch(ignoring(...ABSENT));
  if (!real || real === path) return real;
  const realRoot = await fs.promises.realpath(root).catch(ignoring(...ABSENT));
  return realRoot && real === join(realRoot, relative) ? real : undefined;
}

/** Flushes a folder's entries to disk. A folder that has just been deleted needs no flush. */
export async function syncFolder(path: string): Promise<void> {
  const descriptor = await openFile(path, "r").catch(ignoring("ENOENT"));
  if (descriptor === undefined) return;
  try {
    // Network filesystems that commit entries as they are made refuse the call.
    await fsync(descriptor).catch(ignoring("EINVAL"));
  } finally {
    fs.closeSync(descriptor);
  }
}
