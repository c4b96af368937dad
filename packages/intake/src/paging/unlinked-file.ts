import { randomUUID } from "node:crypto";
import { closeSync, openSync, unlinkSync, writeFile } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const append = promisify(writeFile);

/** Opens a temporary file and unlinks it while it is empty. The system frees it when the process ends, even by SIGKILL. */
export function openUnlinked(): number {
  const path = join(tmpdir(), `penstock-${randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return descriptor;
}

/**
 * Writes `content` to an unlinked file, and gives `use` a path to it that is valid in this process until `use` ends.
 * On macOS everyone who opens that path shares one offset, so each read must name its position.
 */
export async function withUnlinkedFile<T>(
  content: AsyncIterable<Buffer | string>,
  use: (path: string) => Promise<T>,
): Promise<T> {
  const descriptor = openUnlinked();
  try {
    for await (const chunk of content) await append(descriptor, chunk);
    return await use(`/dev/fd/${descriptor}`);
  } finally {
    closeSync(descriptor);
  }
}
