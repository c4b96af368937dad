import { type Database, empty, type Queryable, type Sql, sql } from "@penstock/postgres";
import { checkStore, type ObjectStore } from "@penstock/storage";
import { findInstallation, type Stores } from "./object-keeper.ts";
import { below } from "./object-use.ts";

// An object is deleted in two steps: its row is marked, then the object and the row go. No worker writes a key
// whose row is marked. If a deleter dies between the steps, the next one finishes its work.

/** Few enough to delete well within the timeout on idle transactions. */
const PAGE = 200;

/** Locks rows and returns their keys. A worker holds the same lock while it records that an item uses the object. */
export async function lockObjects(tx: Queryable, condition: Sql): Promise<string[]> {
  const rows = await tx.query<{ key: string }>(
    sql`select key from objects o where ${condition} order by key for no key update`,
  );
  return rows.map((row) => row.key);
}

/** Call it after `lockObjects`. As a later statement, it sees the items that workers recorded while the lock waited. */
export async function markDeleting(tx: Queryable, locked: string[], condition: Sql): Promise<string[]> {
  const rows = await tx.query<{ key: string }>(sql`
    update objects o set state = 'deleting' where key = any(${locked}) and state <> 'deleting' and ${condition}
    returning key`);
  return rows.map((row) => row.key);
}

/** Marks those of `keys` that meet `condition` under their rows' locks, and returns them. */
export async function condemn(db: Database, keys: string[], condition: Sql): Promise<string[]> {
  if (keys.length === 0) return [];
  return db.transaction(async (tx) =>
    markDeleting(tx, await lockObjects(tx, sql`key = any(${keys})`), condition),
  );
}

type Deleter = Stores & { signal?: AbortSignal };

/** Deletes objects, and then the rows that `tx` has locked for them. */
async function remove(tx: Queryable, store: ObjectStore, keys: string[]): Promise<void> {
  await checkStore(store, () => findInstallation(tx));
  await store.delete(keys);
  await tx.query(sql`delete from objects where key = any(${keys})`);
}

/**
 * Deletes the marked objects, of one tenant or of all. The rows stay locked meanwhile, or a slow deleter
 * could remove what a worker has written since a faster one freed the key.
 */
export async function deleteMarked({ db, store, signal }: Deleter, tenantId?: string): Promise<void> {
  const marked = sql`state = 'deleting' ${tenantId ? sql`and ${below(tenantId)}` : empty}`;
  for (let after: string | undefined = ""; after !== undefined; ) {
    signal?.throwIfAborted();
    after = await db.transaction(async (tx): Promise<string | undefined> => {
      const rows = await tx.query<{ key: string }>(
        sql`select key from objects o where ${marked} and key > ${after} order by key limit ${PAGE} for update`,
      );
      const keys = rows.map((row) => row.key);
      if (keys.length === 0) return undefined;
      await remove(tx, store, keys);
      return keys.at(-1);
    });
  }
}

/**
 * Deletes the objects of those of `keys` that have no row, and returns them. Each key has a temporary row while its
 * object is deleted, so that no worker writes the key meanwhile.
 */
export async function deleteOrphans({ db, store, signal }: Deleter, keys: string[]): Promise<string[]> {
  const deleted: string[] = [];
  for (let start = 0; start < keys.length; start += PAGE) {
    signal?.throwIfAborted();
    await db.transaction(async (tx) => {
      const rows = await tx.query<{ key: string }>(sql`
        insert into objects (key, state, bytes, checksum)
        select key, 'deleting', 0, '' from unnest(${keys.slice(start, start + PAGE)}::text[]) as key
        on conflict do nothing returning key`);
      const held = rows.map((row) => row.key);
      await remove(tx, store, held);
      deleted.push(...held);
    });
  }
  return deleted;
}
