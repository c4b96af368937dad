import { foldersOf } from "./keys.ts";
import { type ObjectStore, StorageError } from "./object-store.ts";

/** The name is not hidden, so that `cp *` copies it. It cannot clash with a tenant's id, which never holds a dot. */
export const MARKER_KEY = "penstock-store.json";

/** How long a writer relies on having seen the marker. */
const TRUST_MS = 1000;

/** Asks the database for its installation's id, and whether it has any object on record. */
type FindOwner = () => Promise<{ id: string; hasObjects: boolean }>;

/** The disk is not mounted or the bucket is the wrong one. Workers wait, as they do for any fault of the store. */
export class WrongStore extends StorageError {
  readonly code: "store_unmarked" | "store_foreign";

  constructor(code: WrongStore["code"], message: string) {
    super(message);
    this.code = code;
  }
}

const REBUILD = "`penstock reconcile --rebuild`";

const UNMARKED =
  `The store has no marker (${MARKER_KEY}), but the database has objects on record. ` +
  `Mount the disk or correct PENSTOCK_STORAGE_URL. If the old store is lost, ${REBUILD} fills this one.`;
const OCCUPIED =
  `The store holds files, but no marker (${MARKER_KEY}). Set PENSTOCK_STORAGE_URL to an empty folder or prefix. ` +
  `To take this one anyway, with its files as orphans, run ${REBUILD}.`;
const FOREIGN = `The store's marker (${MARKER_KEY}) is not this database's: it belongs to another installation. Correct PENSTOCK_STORAGE_URL or DATABASE_URL.`;

/** Returns false if the store has no marker, and throws if it has another installation's. */
async function isMarked(store: ObjectStore, id: string): Promise<boolean> {
  const marker = await store.get(MARKER_KEY);
  if (marker && !marker.includes(id)) throw new WrongStore("store_foreign", FOREIGN);
  return marker !== undefined;
}

async function isEmpty(store: ObjectStore): Promise<boolean> {
  for await (const _page of store.list("")) return false;
  return true;
}

/** Throws unless the store is the database's, or both are still empty. Changes nothing. */
export async function checkStore(store: ObjectStore, findOwner: FindOwner): Promise<"marked" | "blank"> {
  const { id, hasObjects } = await findOwner();
  if (await isMarked(store, id)) return "marked";
  if (hasObjects) throw new WrongStore("store_unmarked", UNMARKED);
  if (await isEmpty(store)) return "blank";
  // Another process may have marked it since we looked.
  if (await isMarked(store, id)) return "marked";
  throw new WrongStore("store_unmarked", OCCUPIED);
}

/** Marks a store as the database's, whatever it holds, unless it is another's. */
export async function adoptStore(store: ObjectStore, findOwner: FindOwner): Promise<void> {
  const { id } = await findOwner();
  if (await isMarked(store, id)) return;
  const data = Buffer.from(`${JSON.stringify({ installation: id })}\n`);
  await store.put([{ key: MARKER_KEY, data, contentType: "application/json", cacheControl: "no-store" }]);
}

/** Tells whether a key lies in another store inside this one, as `s3://bucket/staging` is inside `s3://bucket`. */
export function nestedStoreDetector(store: ObjectStore): (key: string) => Promise<boolean> {
  const markers = new Map<string, Promise<number | undefined>>();
  return async (key) => {
    for (const folder of foldersOf(key)) {
      const marker = markers.get(folder) ?? store.size(`${folder}/${MARKER_KEY}`);
      markers.set(folder, marker);
      if ((await marker) !== undefined) return true;
    }
    return false;
  };
}

const claims = new WeakMap<ObjectStore, { at: number; claim: Promise<void> }>();

/** Writers call this before they record an object, so that a blank store is marked before the database lists any. */
export function claimStore(store: ObjectStore, findOwner: FindOwner): Promise<void> {
  const last = claims.get(store);
  if (last && performance.now() - last.at < TRUST_MS) return last.claim;
  const claim = checkStore(store, findOwner).then((found) =>
    found === "blank" ? adoptStore(store, findOwner) : undefined,
  );
  claims.set(store, { at: performance.now(), claim });
  claim.catch(() => claims.delete(store));
  return claim;
}
