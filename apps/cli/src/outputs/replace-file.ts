import { lstat, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** Writes to a temporary file and renames it, so that a failure leaves the old file whole. */
export async function replaceFile(
  path: string,
  content: string | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const existing = await lstat(path).catch(() => undefined);
  // A link or a device, such as /dev/stdout, is written through and not replaced.
  if (existing && !existing.isFile()) return writeFile(path, content);
  const temporary = join(dirname(path), `.${basename(path)}.${process.pid}`);
  try {
    await writeFile(temporary, content, { mode: existing?.mode });
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
