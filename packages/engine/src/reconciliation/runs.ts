import { type ReconcileError, ReconcileOptions, type Reconciliation } from "@penstock/contracts";
import { type Database, json, type Queryable, sql } from "@penstock/postgres";
import type { Report } from "./report.ts";
import { requestReconciliation } from "./stored-reports.ts";

const KEPT_REPORTS = 1000;

interface Agenda {
  now: string;
  scheduledAt: string;
  hasRuns: boolean;
}

/** By the database's clock, on which all replicas agree. */
export async function findAgenda(db: Queryable): Promise<Agenda> {
  const [agenda] = await db.query<Agenda>(sql`
    select now(), scheduled_at, exists (select from reconciliations where status = 'running') as has_runs
    from installation`);
  return agenda as Agenda;
}

/** Of the replicas that saw the same `scheduledAt`, one asks for the run. */
export function scheduleRun(db: Database, scheduledAt: string): Promise<void> {
  return db.transaction(async (tx) => {
    const won = await tx.query(sql`
      update installation set scheduled_at = now() where scheduled_at = ${scheduledAt}
        and not exists (select from reconciliations where status = 'running' and trigger = 'schedule')
      returning 1`);
    if (won.length > 0) await requestReconciliation(tx, "schedule", ReconcileOptions.parse({}));
  });
}

export interface StartedRun extends ReconcileOptions, Pick<Reconciliation, "id" | "trigger"> {
  starts: number;
  startedAt: string;
}

/** Takes the oldest unfinished run. The caller holds the lock, so a run that was started before has been abandoned. */
export async function startRun(db: Queryable): Promise<StartedRun | undefined> {
  const [run] = await db.query<StartedRun>(sql`
    update reconciliations set starts = starts + 1, started_at = now()
    where id = (select id from reconciliations where status = 'running' order by id limit 1)
    returning id, trigger, dry_run, deep, prune, rebuild, starts, started_at`);
  return run;
}

export async function saveCounts(db: Queryable, run: StartedRun, counts: Report["counts"]): Promise<void> {
  await db.query(sql`
    update reconciliations set counts = ${json(counts)}
    where id = ${run.id} and starts = ${run.starts} and status = 'running'`);
}

/** Also deletes the oldest reports. */
export async function endRun(
  db: Queryable,
  run: StartedRun,
  { counts, findings, retention }: Report,
  error: ReconcileError | undefined,
): Promise<void> {
  await db.query(sql`
    with trimmed as (
      delete from reconciliations where status <> 'running'
        and id <= (select id from reconciliations order by id desc offset ${KEPT_REPORTS} limit 1)
    )
    update reconciliations set status = ${error ? "failed" : "finished"}, finished_at = now(), error = ${json(error)},
      counts = ${json(counts)}, findings = ${json(findings)}, retention = ${json(retention)}
    where id = ${run.id} and starts = ${run.starts} and status = 'running'`);
}
