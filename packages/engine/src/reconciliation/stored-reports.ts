import {
  LISTED_FINDINGS,
  NO_DRIFT,
  type Page,
  type PageQuery,
  type ReconcileOptions,
  type Reconciliation,
} from "@penstock/contracts";
import { json, type Queryable, type Sql, sql, toPage } from "@penstock/postgres";
import { MAX, v7 as uuid } from "uuid";

const HEAD = sql`
  id, status, trigger, dry_run, deep, prune, rebuild, created_at, started_at, finished_at, error, counts`;

export async function requestReconciliation(
  db: Queryable,
  trigger: Reconciliation["trigger"],
  { dryRun, deep, prune, rebuild }: ReconcileOptions,
): Promise<Reconciliation> {
  const [report] = await db.query<Reconciliation>(sql`
    insert into reconciliations (id, trigger, dry_run, deep, prune, rebuild, counts)
    values (${uuid()}, ${trigger}, ${dryRun}, ${deep}, ${prune}, ${rebuild}, ${json(NO_DRIFT)})
    returning ${HEAD}, findings, retention`);
  return report as Reconciliation;
}

export async function findReconciliation(db: Queryable, id: string): Promise<Reconciliation | undefined> {
  const [report] = await db.query<Reconciliation>(
    sql`select ${HEAD}, findings, retention from reconciliations where id = ${id}`,
  );
  return report;
}

const firstOf = (list: Sql): Sql =>
  sql`jsonb_path_query_array(${list}, ${`$[0 to ${LISTED_FINDINGS - 1}]`}::jsonpath)`;

/** Newest first. */
export async function listReconciliations(
  db: Queryable,
  { cursor, limit }: PageQuery,
): Promise<Page<Reconciliation>> {
  const rows = await db.query<Reconciliation>(sql`
    select ${HEAD}, ${firstOf(sql`findings`)} as findings, ${firstOf(sql`retention`)} as retention
    from reconciliations where id < ${cursor ?? MAX} order by id desc limit ${limit + 1}`);
  return toPage(rows, limit, (report) => report.id);
}
