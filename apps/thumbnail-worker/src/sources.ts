import { hash } from "node:crypto";
import {
  type Database,
  findSources,
  grouped,
  type ItemInput,
  imageName,
  keyOfUpload,
  type Source,
} from "@penstock/db";
import type { Outcome, RunningAttempt } from "@penstock/lifecycle";
import type { Fetched, SourceFetcher } from "@penstock/outbound";
import { DEFAULT_THROTTLE_MS } from "@penstock/queue";
import { checkStore, type ObjectStore } from "@penstock/storage";
import type { Stock, TakeStock } from "./stock.ts";
import { ownerOf } from "./store-owner.ts";

const UNASKED_304 = "a source was unchanged although no validators were sent";

export interface Obtained {
  is: "obtained";
  stock: Stock;
  /** Absent when the stock is complete and the source was not read. */
  bytes?: Buffer;
  /** What to remember about the URL. */
  source?: Source;
}

export interface Sources {
  /** Identifies the item's image, reading it only if an output in `names` may be missing. */
  obtain(attempt: RunningAttempt, names: string[]): Promise<Obtained | Outcome>;
  /** The bytes that a URL or an upload has now. */
  read(attempt: RunningAttempt, input: ItemInput): Promise<Buffer | Outcome>;
  readUpload(attempt: RunningAttempt, id: string): Promise<Buffer | undefined>;
}

const UPLOAD_GONE: Outcome = {
  is: "rejected",
  reason: {
    code: "upload_not_found",
    message: "The upload is no longer in the store, or is damaged. Upload it again, then retry.",
  },
};

function toOutcome(fetched: Exclude<Fetched, { status: "fetched" | "unchanged" }>): Outcome {
  const { reason } = fetched;
  if (fetched.status === "rejected") return { is: "rejected", reason };
  if (fetched.status === "retry") return { is: "retry", cause: "failure", reason };
  return { is: "retry", cause: "rate_limit", reason, retryAfterMs: fetched.retryAfterMs || undefined };
}

export function createSources(
  db: Database,
  store: ObjectStore,
  fetcher: SourceFetcher,
  takeStock: TakeStock,
): Sources {
  const findSource = grouped((wanted: Pick<Source, "tenantId" | "url">[]) => findSources(db, wanted));

  const readUpload: Sources["readUpload"] = async ({ item, batch }, id) => {
    const bytes = await store.get(keyOfUpload(item.tenantId, batch.secret, id));
    if (bytes && hash("sha256", bytes) === id) return bytes;
    // An unmounted disk has no uploads either, and must not reject their items.
    await checkStore(store, ownerOf(db));
    return undefined;
  };

  async function fetchUrl(
    { permit, signal, stage }: RunningAttempt,
    url: string,
    validators?: Source["validators"],
  ): Promise<Fetched> {
    const fetched = await stage("fetch", () => fetcher.fetch({ url, validators, signal }));
    const closeMs = fetched.status === "throttled" ? fetched.retryAfterMs || DEFAULT_THROTTLE_MS : undefined;
    void permit?.release({ closeMs });
    return fetched;
  }

  const read: Sources["read"] = async (attempt, { url, upload = "" }) => {
    if (url === undefined)
      return (await attempt.stage("fetch", () => readUpload(attempt, upload))) ?? UPLOAD_GONE;
    const fetched = await fetchUrl(attempt, url);
    if (fetched.status === "unchanged") throw new Error(UNASKED_304);
    return fetched.status === "fetched" ? fetched.bytes : toOutcome(fetched);
  };

  async function fromUpload(
    attempt: RunningAttempt,
    id: string,
    names: string[],
  ): Promise<Obtained | Outcome> {
    const stock = await takeStock(attempt.item.tenantId, imageName(attempt.batch.secret, id), names);
    if (stock.result) return { is: "obtained", stock };
    const bytes = await read(attempt, { upload: id });
    return Buffer.isBuffer(bytes) ? { is: "obtained", stock, bytes } : bytes;
  }

  async function fromUrl(attempt: RunningAttempt, url: string, names: string[]): Promise<Obtained | Outcome> {
    const { tenantId, batchId } = attempt.item;
    const known = await findSource({ tenantId, url });
    const last = known && (await takeStock(tenantId, known.image, names));
    if (last?.result && known?.batchId === batchId) return { is: "obtained", stock: last };

    const validators = last?.result && known?.validators;
    const fetched = await fetchUrl(attempt, url, validators);
    if (fetched.status === "unchanged") {
      if (!last || !validators) throw new Error(UNASKED_304);
      return {
        is: "obtained",
        stock: last,
        source: { tenantId, url, batchId, image: last.image, validators },
      };
    }
    if (fetched.status !== "fetched") return toOutcome(fetched);
    const { bytes } = fetched;
    const image = imageName(attempt.batch.secret, hash("sha256", bytes));
    const source = { tenantId, url, batchId, image, validators: fetched.validators };
    return { is: "obtained", stock: await takeStock(tenantId, image, names), bytes, source };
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
