import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** So that what was written without `fsync` reaches the disk now, and not in somebody else's time. */
export async function flushDisks(): Promise<void> {
  await promisify(execFile)("sync");
}
