import type { Readable } from "node:stream";
import { type RequestResult, refuse } from "@penstock/contracts";
import type { Backend } from "@penstock/engine";
import { within } from "@penstock/service";
import { IMMUTABLE } from "@penstock/storage";
import { digest } from "../objects/digest.ts";
import type { Stores } from "../objects/object-keeper.ts";
import { askForRepair } from "../repair/asked-repairs.ts";
import { type ManifestEntry, manifestLookup } from "./manifest-entries.ts";

/** A larger output is read twice, to check it and then to send it, so that slow visitors cannot fill the memory. */
const IN_MEMORY_BYTES = 1024 * 1024;
const ASK_WITHIN_MS = 500;
const UNCHECKED = "public, max-age=60";

const DAMAGED = refuse("output_damaged", "The stored output is damaged. A repair has been asked for.");

export interface Deliverable {
  size: number;
  /** A stream holds a file or a connection until it is read to its end or destroyed. */
  body: Buffer | Readable;
  cacheControl: string;
  /** Unchecked bytes have none, so that no cache can renew them once they have expired. */
  etag?: string;
}

/** Gives an output's bytes if they are the manifest's, and undefined if there is no such output. */
export type OutputReader = (key: string) => Promise<RequestResult<Deliverable | undefined>>;

export function createOutputReader({
  db,
  store,
  complain,
}: Stores & Pick<Backend, "complain">): OutputReader {
  const lookUp = manifestLookup(db);

  async function refuseDamaged(entry: ManifestEntry): Promise<typeof DAMAGED> {
    if (entry.state !== "committed") return DAMAGED;
    // If this fails, the next request for the output asks again.
    const asking = askForRepair(db, entry).catch((error) => complain("could not ask for a repair", error));
    await within(ASK_WITHIN_MS, asking);
    return DAMAGED;
  }

  return async (key) => {
    const entry = await lookUp(key);
    const object = entry && (await store.open(key));
    if (!entry || !object) return { ok: true, value: undefined };
    if (entry === "away") return { ok: true, value: { ...object, cacheControl: UNCHECKED } };

    const { checksum, bytes } = await digest(key, object, IN_MEMORY_BYTES);
    if (object.size !== entry.bytes || checksum !== entry.checksum) return refuseDamaged(entry);
    const body = bytes ?? (await store.open(key))?.body;
    const etag = `"${checksum.slice(0, 32)}"`;
    return { ok: true, value: body && { size: object.size, body, cacheControl: IMMUTABLE, etag } };
  };
}
