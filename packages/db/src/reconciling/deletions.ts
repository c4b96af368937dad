import sql, { empty, type Sql } from "sql-template-tag";
import type { Database, Queryable } from "../database.ts";
import { below } from "./object-use.ts";

// An object is deleted in two steps: its row is marked, then the object and the row go. A row that stays
// marked keeps workers away from the key, and the next deleter finishes it.

/** Few enough to delete well within the timeout on idle transactions. */
const PAGE = 200;

/** Returns the keys. A worker holds this lock while it makes an item use the object. */
export async function lockObjects(tx: Queryable, condition: Sql): Promise<string[]> {
  const rows = await tx.query<{ key: string }>(
    sql`select key from objects o where ${condition} order by key for no key update`,
  );
  return rows.map((row) => row.key);
}

/** Follows `lockObjects` as a statement of its own, so that `condition` sees what the lock waited for. */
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

/**
 * Deletes the marked objects, of one tenant or of all. The rows stay locked meanwhile, or a slow deleter
 * could remove what a worker has written since a faster one freed the key.
 */
export async function finishDeletions(
  db: Database,
  remove: (keys: string[]) => Promise<void>,
  tenantId?: string,
): Promise<void> {
  const marked = sql`state = 'deleting' ${tenantId ? sql`and ${below(tenantId)}` : empty}`;
  for (let after: string | undefined = ""; after !== undefined; ) {
    after = await db.transaction(async (tx): Promise<string | undefined> => {
      const rows = await tx.query<{ key: string }>(
        sql`select key from objects o where ${marked} and key > ${after} order by key limit ${PAGE} for update`,
      );
      const keys = rows.map((row) => row.key);
      if (keys.length === 0) return undefined;
      await remove(keys);
      await tx.query(sql`delete from objects where key = any(${keys})`);
      return keys.at(-1);
    });
  }
}

/**
 * Deletes the objects of those of `keys` that have no row, and returns them. A passing row keeps workers
 * off each key.
 */
export async function deleteOrphans(
  db: Database,
  remove: (keys: string[]) => Promise<void>,
  keys: string[],
): Promise<string[]> {
  const deleted: string[] = [];
  for (let start = 0; start < keys.length; start += PAGE) {
    await db.transaction(async (tx) => {
      const rows = await tx.query<{ key: string }>(sql`
        insert into objects (key, state, bytes, checksum)
        select key, 'deleting', 0, '' from unnest(${keys.slice(start, start + PAGE)}::text[]) as key
        on conflict do nothing returning key`);
      const held = rows.map((row) => row.key);
      await remove(held);
      await tx.query(sql`delete from objects where key = any(${held})`);
      deleted.push(...held);
    });
  }
  return deleted;
}
