import { createHash } from "node:crypto";
import { type OpenObject, StorageError } from "@penstock/storage";

/** Reads an object to its end, and gives its SHA-256 in hex. Gives its bytes too, if it has at most `keepUpTo`. */
export async function digest(
  key: string,
  { size, body }: OpenObject,
  keepUpTo = 0,
): Promise<{ checksum: string; bytes?: Buffer }> {
  const hash = createHash("sha256");
  const chunks: Buffer[] | undefined = size <= keepUpTo ? [] : undefined;
  try {
    for await (const chunk of body) {
      hash.update(chunk);
      chunks?.push(chunk);
    }
  } catch (cause) {
    throw new StorageError(`The object ${key} could not be read to its end.`, { cause });
  }
  return { checksum: hash.digest("hex"), bytes: chunks && Buffer.concat(chunks) };
}
