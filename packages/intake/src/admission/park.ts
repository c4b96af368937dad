import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** No more of a body than this is in memory while it arrives or waits. */
export const FREE_BYTES = 64 * 1024;

/** A body that has arrived whole. */
interface Parked {
  size: number;
  read(): Promise<Buffer>;
}

/** Unlinked at once, so that not even a crash leaves a tenant's text behind. */
async function openUnlinked(): Promise<FileHandle> {
  const path = join(tmpdir(), `penstock-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  await unlink(path);
  return file;
}

async function readWhole(file: FileHandle, size: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(size);
  const { bytesRead } = await file.read(bytes, 0, size, 0);
  if (bytesRead < size) throw new Error("a parked body was cut short");
  return bytes;
}

/** Takes a body in, to disk unless it is small, and keeps it there while `use` runs. */
export async function withParked<T>(
  chunks: AsyncIterable<Buffer>,
  use: (body: Parked) => Promise<T>,
): Promise<T> {
  const first: Buffer[] = [];
  let file: FileHandle | undefined;
  let size = 0;
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      first.push(chunk);
      if (size <= FREE_BYTES) continue;
      file ??= await openUnlinked();
      for (const each of first.splice(0)) await file.writeFile(each);
    }
    return await use({ size, read: async () => (file ? readWhole(file, size) : Buffer.concat(first)) });
  } finally {
    await file?.close();
  }
}
