import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PenstockError } from "@penstock/client";
import type { Output } from "@penstock/contracts";
import type { Session } from "../session.ts";

function isWhole(bytes: Uint8Array, output: Output): boolean {
  return bytes.length === output.bytes && hash("sha256", bytes) === output.checksum;
}

/** The local stack's folder is read directly, which is many times quicker than a request for each output. */
function readFromFolder({ storageUrl }: Session, key: string): Buffer | undefined {
  if (!storageUrl?.startsWith("file:")) return undefined;
  try {
    return readFileSync(join(fileURLToPath(storageUrl), key));
  } catch {
    return undefined;
  }
}

/** An output's bytes, checked against the manifest's size and checksum. */
export async function readOutput(
  session: Session,
  output: Output,
): Promise<Uint8Array | "missing" | "damaged"> {
  const stored = readFromFolder(session, output.key);
  if (stored && isWhole(stored, output)) return stored;
  // The API can tell a missing output from a store that is unavailable, and has a damaged one repaired.
  try {
    const bytes = await session.client.download(output.key);
    // While Postgres is away the API cannot check what it serves.
    const isSound = output.checksum ? isWhole(bytes, output) : bytes.length === output.bytes;
    return isSound ? bytes : "damaged";
  } catch (error) {
    if (error instanceof PenstockError && error.code === "output_damaged") return "damaged";
    if (error instanceof PenstockError && error.status === 404) return "missing";
    throw error;
  }
}
