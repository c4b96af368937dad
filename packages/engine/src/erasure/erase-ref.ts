import { type Kind, type Reason, type RequestResult, refuse } from "@penstock/contracts";
import { type Database, json, sql } from "@penstock/postgres";
import { comesTrue } from "@penstock/service";
import { countCancelled } from "../batches/cancel.ts";
import { IS_VISIBLE, lockedItems, UNFINISHED } from "../items/items.ts";
import { CANCEL } from "../items/state-changes.ts";
import type { Engine, KindOfWork } from "../kind.ts";
import type { TenantRow } from "../rows.ts";

const PAGE = 200;
/** Long enough for rescue to end the attempt of a worker that has died. */
const STOP_WITHIN_LEASES = 3;
const ERASED: Reason = { code: "erased", message: "Erased on request." };

/** Cancels those of one batch's items that are unfinished, and keeps all of them from ever running again. */
async function halt(engine: Engine, batchId: string, ids: string[]): Promise<void> {
  const [cancelled] = await engine.db.transaction((tx) => {
    tx.send(sql`select from items where ${lockedItems(ids)}`);
    // Cancelling comes first, since any change to items locks their batch, which is last in the order of locks.
    const halted = tx.query<{ count: number }>(sql`
      with halted as (update items i set ${CANCEL} where id = any(${ids}) and ${UNFINISHED} returning state)
      select count(*) from halted where state = 'cancelled'`);
    tx.send(sql`update items set lane = null where id = any(${ids})`);
    return halted;
  });
  if (cancelled?.count) await countCancelled(engine, batchId, cancelled.count);
}

/** The rows stay, with their states, so that a batch's counts and its bill still add up. */
function blank(db: Database, kind: KindOfWork, tenant: TenantRow, ids: string[]): Promise<void> {
  return db.transaction(async (tx) => {
    await kind.releaseShared?.(tx, tenant, ids);
    tx.send(sql`select from items where ${lockedItems(ids)}`);
    await kind.deleteContent?.(tx, ids);
    tx.send(sql`
      update items set result = null, warnings = null, reason = ${json(ERASED)}, updated_at = now(),
        input = (select coalesce(jsonb_object_agg(key, value), '{}') from jsonb_each(input)
          where key = any(${kind.inputKeptOnErasure ?? []}))
      where id = any(${ids}) and reason is distinct from ${json(ERASED)}`);
  });
}

/** Erases all that a ref's items hold. Gives false if the tenant has no such ref. */
export async function eraseRef(
  engine: Engine,
  tenant: TenantRow,
  ref: string,
  stopping: AbortSignal,
): Promise<RequestResult<boolean>> {
  const { db, kinds, leaseMs } = engine;
  const alsoLoading = Object.values(kinds).flatMap((kind) => (kind.erasesWhileLoading ? kind.name : []));
  const pages = await db.query<{ kind: Kind; batchId: string; ids: string[] }>(sql`
    select kind, batch_id, array_agg(id::text) as ids from (
      select kind, batch_id, id, row_number() over (partition by batch_id) / ${PAGE} as page from items i
      where tenant_id = ${tenant.id} and ref = ${ref} and (kind = any(${alsoLoading}) or ${IS_VISIBLE})
    ) numbered group by kind, batch_id, page`);

  for (const { batchId, ids } of pages) await halt(engine, batchId, ids);
  for (const { kind, ids } of pages) {
    const running = sql`select from items where id = any(${ids}) and state = 'running' limit 1`;
    const stopped = async (): Promise<boolean> => (await db.query(running)).length === 0;
    if (!(await comesTrue(STOP_WITHIN_LEASES * leaseMs, stopping, stopped)))
      return refuse("still_running", "One of the ref's items has not stopped yet. Ask again.");
    await blank(db, kinds[kind], tenant, ids);
  }
  for (const kind of new Set(pages.map((page) => page.kind)))
    await kinds[kind].finishErasure?.(engine, tenant.id);
  return { ok: true, value: pages.length > 0 };
}
