import { hash } from "node:crypto";
import type { Outcome } from "@penstock/engine";
import { type Database, grouped } from "@penstock/postgres";
import { checkStore, type ObjectStore } from "@penstock/storage";
import { findSources, type Source } from "../images.ts";
import { imageName, keyOfUpload } from "../objects/secret-names.ts";
import type { ImageInput } from "../stored-shapes.ts";
import { type ImageAttempt, ownerOf } from "./attempt.ts";
import type { Existing, FindExisting } from "./existing-outputs.ts";
import type { HostRequests } from "./hosts/requests.ts";

const UNASKED_304 = "a source was unchanged although no validators were sent";

export interface Obtained {
  is: "obtained";
  existing: Existing;
  /** Absent when every output exists and the source was not read. */
  bytes?: Buffer;
  /** What to remember about the URL. */
  source?: Source;
}

export interface Sources {
  /** Identifies the item's image, reading it only if an output in `names` may be missing. */
  obtain(attempt: ImageAttempt, names: string[]): Promise<Obtained | Outcome>;
  /** The bytes that a URL or an upload has now. */
  read(attempt: ImageAttempt, input: ImageInput): Promise<Buffer | Outcome>;
  readUpload(attempt: ImageAttempt, id: string): Promise<Buffer | undefined>;
}

const UPLOAD_GONE: Outcome = {
  is: "rejected",
  reason: {
    code: "upload_not_found",
    message: "The upload is no longer in the store, or is damaged. Upload it again, then retry.",
  },
};

export function createSources(
  db: Database,
  store: ObjectStore,
  hosts: HostRequests,
  findExisting: FindExisting,
): Sources {
  const findSource = grouped((wanted: Pick<Source, "tenantId" | "url">[]) => findSources(db, wanted));

  const readUpload: Sources["readUpload"] = async ({ item, batch }, id) => {
    const bytes = await store.get(keyOfUpload(item.tenantId, batch.secret, id));
    if (bytes && hash("sha256", bytes) === id) return bytes;
    // An unmounted disk has no uploads either, and must not reject their items.
    await checkStore(store, ownerOf(db));
    return undefined;
  };

  const read: Sources["read"] = async (attempt, { url, upload = "" }) => {
    if (url === undefined)
      return (await attempt.stage("fetch", () => readUpload(attempt, upload))) ?? UPLOAD_GONE;
    const fetched = await hosts.fetch(attempt, url);
    if ("is" in fetched) return fetched;
    if (fetched.status === "unchanged") throw new Error(UNASKED_304);
    return fetched.bytes;
  };

  async function fromUpload(attempt: ImageAttempt, id: string, names: string[]): Promise<Obtained | Outcome> {
    const existing = await findExisting(attempt.item.tenantId, imageName(attempt.batch.secret, id), names);
    if (existing.result) return { is: "obtained", existing };
    const bytes = await read(attempt, { upload: id });
    return Buffer.isBuffer(bytes) ? { is: "obtained", existing, bytes } : bytes;
  }

  async function fromUrl(attempt: ImageAttempt, url: string, names: string[]): Promise<Obtained | Outcome> {
    const { tenantId, batchId } = attempt.item;
    const known = await findSource({ tenantId, url });
    const last = known && (await findExisting(tenantId, known.image, names));
    if (last?.result && known?.batchId === batchId) return { is: "obtained", existing: last };

    const validators = last?.result && known?.validators;
    const fetched = await hosts.fetch(attempt, url, validators);
    if ("is" in fetched) return fetched;
    if (fetched.status === "unchanged") {
      if (!last || !validators) throw new Error(UNASKED_304);
      return {
        is: "obtained",
        existing: last,
        source: { tenantId, url, batchId, image: last.image, validators },
      };
    }
    const { bytes } = fetched;
    const image = imageName(attempt.batch.secret, hash("sha256", bytes));
    const source = { tenantId, url, batchId, image, validators: fetched.validators };
    return { is: "obtained", existing: await findExisting(tenantId, image, names), bytes, source };
  }

  return {
    read,
    readUpload,
    obtain(attempt, names) {
      const { url, upload = "" } = attempt.item.input;
      return url === undefined ? fromUpload(attempt, upload, names) : fromUrl(attempt, url, names);
    },
  };
}
