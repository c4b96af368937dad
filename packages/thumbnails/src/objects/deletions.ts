import { UNFINISHED } from "@penstock/engine";
import { type Database, empty, pagesAfter, type Queryable, type Sql, sql } from "@penstock/postgres";
import { confirmStore, type Stores } from "./object-keeper.ts";
import { below } from "./object-use.ts";

// An object is deleted in two steps: its row is marked, then the object and the row go. No worker writes a key
// whose row is marked. If a deleter dies between the steps, the next one finishes its work.

const PAGE = 200;
/** A deleter sends requests to the store for this many leases at most. */
const SEND_LEASES = 3;
/** By this many leases after it began, the store has carried out or dropped every one of them. */
const ARRIVE_LEASES = 9;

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

export type Deleter = Stores & { leaseMs: number; signal?: AbortSignal };

/** A statement that adds `until` to the `deletes_until` of marked rows, and returns their keys. */
type Claim = (until: Sql) => Sql;

/**
 * Deletes the claimed objects, and returns their keys. A delete can reach the store long after its sender has given
 * up or died, and would then remove what a worker has written since. So a row notes until when each delete may
 * arrive, and stays marked until every one of them has been answered or is past that time.
 */
async function remove(deleter: Deleter, claim: Claim): Promise<string[]> {
  const { db, store, leaseMs, signal } = deleter;
  signal?.throwIfAborted();
  await confirmStore(deleter);
  const deadline = AbortSignal.timeout(SEND_LEASES * leaseMs);
  const rows = await db.query<{ key: string; until: string }>(sql`
    with claimed as (${claim(sql`now() + ${ARRIVE_LEASES * leaseMs} * interval '1 ms'`)} returning key, deletes_until)
    select key, deletes_until[cardinality(deletes_until)]::text as until from claimed order by key`);
  const keys = rows.map((row) => row.key);
  if (!rows[0]) return keys;

  await store.delete(keys, deadline);
  const until = sql`${rows[0].until}::timestamptz`;
  await db.transaction(async (tx) => {
    const locked = await lockObjects(tx, sql`key = any(${keys}) and ${until} = any(deletes_until)`);
    tx.send(sql`
      update objects set deletes_until = array(select at from unnest(deletes_until) at where at > now() and at <> ${until})
      where key = any(${locked})`);
    tx.send(sql`delete from objects where key = any(${locked}) and deletes_until = '{}'`);
  });
  return keys;
}

/** Deletes the marked objects, of one tenant or of all. */
export async function deleteMarked(deleter: Deleter, tenantId?: string): Promise<void> {
  const nextMarked = (last?: { key: string }): Promise<{ key: string }[]> =>
    deleter.db.query(sql`
    select key from objects o where state = 'deleting' ${tenantId ? sql`and ${below(tenantId)}` : empty}
      and key > ${last?.key ?? ""} order by key limit ${PAGE}`);
  for await (const rows of pagesAfter(nextMarked)) {
    await remove(
      deleter,
      (until) => sql`
      update objects set deletes_until = deletes_until || (${until}) where key = any(array(
        select key from objects where key = any(${rows.map((row) => row.key)}) and state = 'deleting'
        order by key for no key update))`,
    );
  }
}

/** Gives each key that has no row a marked one, so that no worker writes the key while its object is deleted. */
const insertMarked = (keys: string[], until: Sql): Sql => sql`
  insert into objects as o (key, state, bytes, checksum, deletes_until)
  select key, 'deleting', 0, '', array[${until}] from unnest(${keys}::text[]) as key order by key collate "C"`;

/** Deletes the objects of those of `keys` that have no row, and returns them. */
export async function deleteOrphans(deleter: Deleter, keys: string[]): Promise<string[]> {
  const deleted: string[] = [];
  for (let start = 0; start < keys.length; start += PAGE) {
    const page = keys.slice(start, start + PAGE);
    deleted.push(
      ...(await remove(deleter, (until) => sql`${insertMarked(page, until)} on conflict do nothing`)),
    );
  }
  return deleted;
}

/**
 * For a worker that finds that it has lost its attempt. Its item may have been erased meanwhile, so this deletes
 * whatever it has written that no item has committed, and that no item may still commit.
 */
export async function deleteAbandoned(deleter: Deleter, keys: string[]): Promise<void> {
  await remove(
    deleter,
    (until) => sql`
    ${insertMarked(keys, until)}
    on conflict (key) do update set state = 'deleting', deletes_until = o.deletes_until || excluded.deletes_until
    where o.state = 'deleting'
      or o.state = 'pending' and not exists (select from items i where id = o.item_id and ${UNFINISHED})`,
  );
}
