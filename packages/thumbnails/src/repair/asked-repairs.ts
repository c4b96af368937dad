import { type Reconciler, UNFINISHED } from "@penstock/engine";
import { pagesAfter, type Queryable, sql } from "@penstock/postgres";
import { NAME, OF_IMAGE, UNRESTORED } from "../objects/object-use.ts";
import { reopen, repairerFirst } from "./repair-rows.ts";

// Whoever meets a damaged output between two reconciliations asks for its repair, and the reconciler starts it.

const PAGE = 500;

/** Marks the object damaged, unless its row has changed since `touchedAt`, as it does when the object is written again. */
export async function askForRepair(
  db: Queryable,
  { key, touchedAt }: { key: string; touchedAt: string },
): Promise<void> {
  await db.query(sql`
    with marked as (
      update objects set state = 'damaged'
      where key = ${key} and state = 'committed' and touched_at = ${touchedAt}::timestamptz returning key
    )
    insert into repair_requests select key from marked on conflict do nothing`);
}

interface Request {
  key: string;
  /** Null if the object is whole again, or no item can render it. */
  itemId: string | null;
  isUnderWay: boolean | null;
}

/**
 * Reopens an item for each request, once. A request waits while that item is unfinished, since a repair that is under
 * way may have listed its outputs before this one was marked.
 */
export async function startAskedRepairs({ db, relay }: Reconciler): Promise<void> {
  const outputs = sql`array[jsonb_build_array(jsonb_build_object('name', ${NAME}))]`;
  const nextRequests = (last?: Request): Promise<Request[]> =>
    db.query(sql`
      select r.key, repairer.* from repair_requests r left join lateral (
        select i.id as item_id, ${UNFINISHED} as is_under_way from objects o, items i
        where o.key = r.key and ${UNRESTORED} and ${OF_IMAGE} and i.lane is not null
        order by ${repairerFirst(outputs)} limit 1
      ) repairer on true
      where r.key > ${last?.key ?? ""} order by r.key limit ${PAGE}`);
  for await (const requests of pagesAfter(nextRequests)) {
    const due = requests.filter((request) => !request.isUnderWay);
    if (due.length === 0) continue;
    await reopen(
      db,
      due.flatMap((request) => request.itemId ?? []),
    );
    relay.kick();
    await db.query(sql`delete from repair_requests where key = any(${due.map((request) => request.key)})`);
  }
}
