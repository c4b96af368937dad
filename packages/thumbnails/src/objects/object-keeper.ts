import type { Reconciler } from "@penstock/engine";
import { type Database, type Queryable, sql } from "@penstock/postgres";
import { checkStore, type ObjectStore, StorageUrl } from "@penstock/storage";
import * as z from "zod";

const seconds = (fallback: number): z.ZodType<number> =>
  z.coerce.number().nonnegative().max(1e9).default(fallback);

export const ObjectsEnv = z.object({
  PENSTOCK_STORAGE_URL: StorageUrl,
  PENSTOCK_ORPHAN_GRACE_SECONDS: seconds(3600),
  /** A run stops waiting for its repairs when none has ended for this long. */
  PENSTOCK_REPAIR_WAIT_SECONDS: seconds(60),
});
export type ObjectsEnv = z.infer<typeof ObjectsEnv>;

/** The manifest's database, and the store that it describes. */
export interface Stores {
  db: Database;
  store: ObjectStore;
}

/** The reconciler, with what it takes to look after objects. */
export interface ObjectKeeper extends Reconciler, Stores {
  config: ObjectsEnv;
}

/** What the store's marker is checked against. */
export async function findInstallation(db: Queryable): Promise<{ id: string; hasObjects: boolean }> {
  const [installation] = await db.query<{ id: string; hasObjects: boolean }>(
    sql`select id, (select min(key) from objects) is not null as has_objects from installation`,
  );
  if (!installation) throw new Error("the installation has no row");
  return installation;
}

/** Throws unless the store is this database's. A disk can be unmounted at any time, so this precedes every change. */
export async function confirmStore({ db, store }: Stores): Promise<void> {
  await checkStore(store, () => findInstallation(db));
}
