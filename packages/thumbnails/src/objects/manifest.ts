import { json, prepared, type Queryable, sql } from "@penstock/postgres";
import { UNRESTORED } from "./object-use.ts";

export interface NewObject {
  key: string;
  bytes: number;
  /** SHA-256, in hex. */
  checksum: string;
  width?: number;
  height?: number;
  itemId?: string;
}

/** `stored`: these very bytes are committed. `busy`: someone else is deleting it, or has other bytes for it. */
type Recorded = "write" | "stored" | "busy";

/**
 * Records objects before they are written. Two presets can render slightly different bytes for one key,
 * so a pending row keeps its checksum for as long as the item that recorded it is running.
 */
export async function recordObjects(db: Queryable, objects: NewObject[]): Promise<Recorded[]> {
  const rows = await db.query<{ key: string; state: string; checksum: string }>(prepared`
    insert into objects as o (key, bytes, checksum, width, height, item_id)
    select distinct on (key collate "C") key, bytes, decode(checksum, 'hex'), width, height, "itemId"
    from jsonb_to_recordset(${json(objects)})
      as r(key text, bytes int, checksum text, width int, height int, "itemId" uuid)
    order by key collate "C"
    on conflict (key) do update set touched_at = now(), bytes = excluded.bytes, checksum = excluded.checksum,
      width = excluded.width, height = excluded.height, item_id = coalesce(excluded.item_id, o.item_id)
    where o.state <> 'deleting' and o.checksum = excluded.checksum
      or o.state = 'pending' and not exists (
        select from items where id = o.item_id and id <> excluded.item_id and state = 'running')
    returning key, state, encode(checksum, 'hex') as checksum`);
  const recorded = new Map(rows.map((row) => [row.key, row]));
  return objects.map(({ key, checksum }) => {
    const row = recorded.get(key);
    if (row?.checksum !== checksum) return "busy";
    return row.state === "committed" ? "stored" : "write";
  });
}

/**
 * Marks written objects committed and returns the keys that can be used: not those that are missing, damaged or
 * being deleted. Their rows stay locked until the transaction ends. A deleter therefore waits, and then
 * sees the items that have come to use them.
 */
export async function commitObjects(tx: Queryable, keys: string[]): Promise<Set<string>> {
  const rows = await tx.query<{ key: string }>(prepared`
    with locked as materialized (
      select key, state from objects where key = any(${keys}) and state in ('pending', 'committed')
      order by key for no key update
    ), written as (
      update objects set state = 'committed' where key = any(array(select key from locked where state = 'pending'))
    )
    select key from locked`);
  return new Set(rows.map((row) => row.key));
}

/** Commits missing or damaged objects that have been written again, and returns their keys. */
export async function restoreObjects(db: Queryable, objects: NewObject[]): Promise<Set<string>> {
  const rows = await db.query<{ key: string }>(sql`
    update objects o set state = 'committed', touched_at = now(), bytes = r.bytes,
      checksum = decode(r.checksum, 'hex')
    from jsonb_to_recordset(${json(objects)}) as r(key text, bytes int, checksum text)
    where o.key = r.key and o.key = any(array(
      select key from objects o where key = any(${objects.map((object) => object.key)}) and ${UNRESTORED}
      order by key for no key update))
    returning o.key`);
  return new Set(rows.map((row) => row.key));
}
