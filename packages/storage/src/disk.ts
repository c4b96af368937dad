import * as fs from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { StorageError } from "./object-store.ts";

// Plain descriptors cost less CPU than the FileHandle objects of fs/promises.
export const openFile = promisify(fs.open);
export const closeFile = promisify(fs.close);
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

/** Says what went wrong without the path, since tenants can read the message. */
export function diskError(error: unknown): StorageError {
  if (error instanceof StorageError) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  const what = /^E[A-Z]+: [^,]+/.exec(message)?.[0] ?? code ?? "unknown error";
  return new StorageError(`The storage folder cannot be used (${what}).`, { cause: error });
}

/** The path of `relative`, unless it is absent or the way to it leads through a link. The root may be a link. */
export async function locate(root: string, relative: string): Promise<string | undefined> {
  const path = join(root, relative);
  const real = await fs.promises.realpath(path).catch(ignoring(...ABSENT));
  if (!real || real === path) return real;
  const realRoot = await fs.promises.realpath(root).catch(ignoring(...ABSENT));
  return realRoot && real === join(realRoot, relative) ? real : undefined;
}

/** Makes a folder's entries durable. One that has just been deleted has none. */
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
