import {
  type Batch,
  batchStatus,
  type Counts,
  type Page,
  type PageQuery,
  type Preset,
} from "@penstock/contracts";
import sql from "sql-template-tag";
import { MAX } from "uuid";
import type { Queryable } from "./database.ts";
import { toPage } from "./pages.ts";
import { prepared } from "./sql.ts";
import { toUsage, USAGE_SUMS, type UsageColumns } from "./usage-columns.ts";

type BatchRow = Omit<Batch, "status" | "counts" | "usage" | "oldestUnfinishedAt"> &
  Counts &
  UsageColumns & { openedAt: string };

const BATCHES = sql`
  select id, kind, filename, preset, profile, created_at, opened_at, finished_at, skipped_rows,
    requested, accepted, pending, running, retryable, blocked, succeeded, rejected, failed, cancelled, used.*
  from batches b, lateral (select ${USAGE_SUMS} from ledger_totals where batch_id = b.id) used
  where phase = 'visible'`;

function toBatch(row: BatchRow): Batch {
  return {
    id: row.id,
    kind: row.kind,
    status: batchStatus(row),
    filename: row.filename,
    preset: row.preset,
    profile: row.profile,
    createdAt: row.createdAt,
    finishedAt: row.finishedAt,
    oldestUnfinishedAt: row.finishedAt ? null : row.openedAt,
    skippedRows: row.skippedRows,
    counts: {
      requested: row.requested,
      accepted: row.accepted,
      pending: row.pending,
      running: row.running,
      retryable: row.retryable,
      blocked: row.blocked,
      succeeded: row.succeeded,
      rejected: row.rejected,
      failed: row.failed,
      cancelled: row.cancelled,
    },
    usage: toUsage(row),
  };
}

export async function findBatch(db: Queryable, tenantId: string, id: string): Promise<Batch | undefined> {
  const [row] = await db.query<BatchRow>(prepared`${BATCHES} and tenant_id = ${tenantId} and id = ${id}`);
  return row && toBatch(row);
}

/** Newest first. */
export async function listBatches(
  db: Queryable,
  tenantId: string,
  { cursor, limit }: PageQuery,
): Promise<Page<Batch>> {
  const rows = await db.query<BatchRow>(
    sql`${BATCHES} and tenant_id = ${tenantId} and id < ${cursor ?? MAX} order by id desc limit ${limit + 1}`,
  );
  return toPage(rows.map(toBatch), limit, (batch) => batch.id);
}

/** How a batch's items are to be processed. It never changes, so it can be cached. */
export interface BatchOrders {
  /** Empty for summaries. */
  variants: Preset["variants"];
  /** Empty for thumbnails. */
  profile: string;
  instructions: string | null;
  /** The tenant's. */
  secret: Buffer;
}

/** For running items, whose batches cannot be deleted. */
export async function findBatchOrders(db: Queryable, ids: string[]): Promise<BatchOrders[]> {
  const rows = await db.query<BatchOrders & { id: string }>(prepared`
    select b.id, coalesce(variants, '{}') as variants, coalesce(profile, '') as profile, instructions, secret
    from batches b join tenants t on t.id = b.tenant_id where b.id = any(${ids})`);
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => byId.get(id) as BatchOrders);
}
