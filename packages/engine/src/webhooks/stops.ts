import { isDeepStrictEqual } from "node:util";
import type { Counts } from "@penstock/contracts";
import { type Database, json, sql, tryLock } from "@penstock/postgres";

const PAGE = 500;
/** A batch that resumes is unblocked in steps, and stops between them. Word of such a stop waits for the next step. */
const TENTATIVE_MS = 5000;

interface Stop {
  id: number;
  batchId: string;
  counts: Counts;
  /** The counts in the batch's last delivery. */
  told: Counts | null;
}

/** A trigger records each time that a batch stops running. This makes deliveries of the stops that are news. */
export async function announceStops(db: Database): Promise<void> {
  if ((await db.query(sql`select from batch_stops limit 1`)).length === 0) return;
  await db.transaction(async (tx) => {
    // One replica at a time, so that a batch's stops are judged in order.
    if (!(await tryLock(tx, "batch stops"))) return;
    const stops = await tx.query<Stop>(sql`
      select id, batch_id, snapshot->'counts' as counts,
        (select snapshot->'counts' from deliveries where batch_id = s.batch_id order by seq desc limit 1) as told
      from batch_stops s order by id limit ${PAGE}`);

    const lastCounts = new Map<string, Counts>();
    const news = stops.flatMap(({ id, batchId, counts, told }) => {
      const last = lastCounts.get(batchId) ?? told;
      lastCounts.set(batchId, counts);
      const tentative = counts.blocked > 0 && Boolean(last?.blocked);
      // A blocked batch runs and stops again with every probe. That is news only if an item has ended since.
      if (tentative && isDeepStrictEqual(counts, last)) return [];
      return { id, tentative, type: counts.blocked > 0 ? "batch.blocked" : "batch.finished" };
    });
    tx.send(sql`
      with taken as (delete from batch_stops where id = any(${stops.map((stop) => stop.id)}) returning *)
      insert into deliveries (tenant_id, batch_id, type, tentative, snapshot, created_at, due_at)
      select tenant_id, batch_id, type, tentative, snapshot, at, at + tentative::int * ${TENTATIVE_MS} * interval '1 ms'
      from taken join jsonb_to_recordset(${json(news)}) as news(id bigint, tentative boolean, type text) using (id)
      where exists (select from tenants where id = tenant_id and deleted_at is null) order by id`);
  });
}
