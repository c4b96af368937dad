import {
  type Batch,
  BLANK_BATCH_FIELDS,
  batchStatus,
  Counts,
  type Kind,
  type Page,
  type PageQuery,
} from "@penstock/contracts";
import { join, prepared, type Queryable, raw, type Sql, sql, toPage } from "@penstock/postgres";
import { MAX } from "uuid";
import { detailsByKind, type Records } from "../kind.ts";

type BatchRow = Pick<Batch, "id" | "kind" | "filename" | "createdAt" | "finishedAt" | "skippedRows"> & {
  openedAt: string;
  counts: Counts;
  details: unknown;
};

const COUNTS = Object.keys(Counts.shape).map((name) => raw(`'${name}', ${name}`));

/** The visible batches that `rest`, a condition and any clauses after it, selects. */
async function findBatches(records: Records, rest: Sql): Promise<Batch[]> {
  const rows = await records.db.query<BatchRow>(prepared`
    select id, kind, filename, created_at, opened_at, finished_at, skipped_rows,
      json_build_object(${join(COUNTS)}) as counts, ${detailsByKind(records, sql`kind`, "batchDetails")} as details
    from batches b where phase = 'visible' and ${rest}`);
  return rows.map(({ openedAt, details, counts, ...row }) => ({
    ...row,
    status: batchStatus(counts),
    oldestUnfinishedAt: row.finishedAt ? null : openedAt,
    counts,
    ...BLANK_BATCH_FIELDS,
    ...records.kinds[row.kind].viewBatch(details),
  }));
}

export async function findBatch(records: Records, tenantId: string, id: string): Promise<Batch | undefined> {
  return (await findBatches(records, sql`tenant_id = ${tenantId} and id = ${id}`))[0];
}

/** Newest first. */
export async function listBatches(
  records: Records,
  tenantId: string,
  { cursor, limit }: PageQuery,
): Promise<Page<Batch>> {
  const page = sql`tenant_id = ${tenantId} and id < ${cursor ?? MAX} order by id desc limit ${limit + 1}`;
  return toPage(await findBatches(records, page), limit, (batch) => batch.id);
}

/** A batch's row, which holds its kind's options. Those never change, so a worker can cache them. */
export interface BatchSetup {
  id: string;
  kind: Kind;
  createdAt: string;
  /** The tenant's. */
  secret: Buffer;
}

/** One for each id, in order. The batches must exist. */
export async function findBatchSetups(db: Queryable, ids: string[]): Promise<BatchSetup[]> {
  const rows = await db.query<BatchSetup>(
    sql`select b.*, secret from batches b join tenants t on t.id = b.tenant_id where b.id = any(${ids})`,
  );
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => byId.get(id) as BatchSetup);
}
