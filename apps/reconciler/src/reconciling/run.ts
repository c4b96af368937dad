import type { ReconcileError } from "@penstock/contracts";
import {
  AUDITS,
  auditSpending,
  DatabaseUnavailable,
  type Discrepancy,
  endRun,
  findInstallation,
  reopenErasures,
  type StartedRun,
  saveCounts,
} from "@penstock/db";
import { repeat } from "@penstock/service";
import { adoptStore, checkStore, StorageError, WrongStore } from "@penstock/storage";
import { compareObjects } from "./compare.ts";
import type { Reconciler } from "./reconciler.ts";
import { describeRepairs, repairObjects } from "./repairs.ts";
import { addFinding, newReport, type Report } from "./report.ts";
import { applyRetention } from "./retention.ts";

const MAX_STARTS = 3;
const SAVE_EVERY_MS = 1000;
/** A temporary file that is younger may belong to a write that is under way. */
const TEMP_FILE_MS = 600_000;

const STOPPED: ReconcileError = {
  code: "interrupted",
  message: "The reconciler was stopped. Start another run.",
};
const ABANDONED: ReconcileError = {
  code: "interrupted",
  message: `It was started ${MAX_STARTS} times, and each time its reconciler died or lost Postgres.`,
};
const BUG: ReconcileError = {
  code: "internal_error",
  message: "Something went wrong. The reconciler's log has the error.",
};

async function admitStore({ db, store }: Reconciler, { dryRun, rebuild }: StartedRun): Promise<void> {
  const findOwner = () => findInstallation(db);
  const found = await checkStore(store, findOwner).catch((error: unknown) => {
    if (!(rebuild && error instanceof WrongStore && error.code === "store_unmarked")) throw error;
  });
  if (found !== "marked" && !dryRun) await adoptStore(store, findOwner);
}

async function auditLedger({ db, signal }: Reconciler, report: Report): Promise<void> {
  const note = (discrepancies: Discrepancy[]): void => {
    signal.throwIfAborted();
    for (const each of discrepancies) addFinding(report, { kind: "discrepancy", ...each });
  };
  for (const audit of AUDITS) for await (const page of audit(db)) note(page);
  note(await auditSpending(db, signal));
}

async function reconcile(reconciler: Reconciler, run: StartedRun, report: Report): Promise<void> {
  const { db, store, config } = reconciler;
  const startedAt = Date.parse(run.startedAt);
  const graceFrom = new Date(startedAt - config.PENSTOCK_ORPHAN_GRACE_SECONDS * 1000).toISOString();

  await admitStore(reconciler, run);
  // First, so that nothing is repaired only to be deleted.
  await applyRetention(reconciler, run.dryRun, report);
  await auditLedger(reconciler, report);
  await compareObjects(reconciler, { ...run, graceFrom }, report);
  if (!run.dryRun) {
    await store.sweep(new Date(startedAt - TEMP_FILE_MS));
    await reopenErasures(db);
    await repairObjects(reconciler, run, report);
  }
  report.findings = [...(await describeRepairs(reconciler, run, report)), ...report.findings];
}

/** Throws if Postgres is away, which leaves the run to be started again. */
function explain({ log, signal }: Reconciler, error: unknown): ReconcileError {
  if (error instanceof DatabaseUnavailable) throw error;
  if (signal.aborted) return STOPPED;
  if (error instanceof WrongStore) return { code: error.code, message: error.message };
  if (error instanceof StorageError) return { code: "storage_unavailable", message: error.message };
  log.error({ err: error }, "a reconciliation crashed");
  return BUG;
}

/** Carries out a run, and stores its report. */
export async function performRun(reconciler: Reconciler, run: StartedRun): Promise<void> {
  const { db, log, complain } = reconciler;
  const report = newReport();
  if (run.starts > MAX_STARTS) return endRun(db, run, report, ABANDONED);

  const saving = repeat(
    SAVE_EVERY_MS,
    () => saveCounts(db, run, report.counts),
    (error) => complain("could not save a reconciliation's progress", error),
  );
  const error = await reconcile(reconciler, run, report)
    .then(
      () => undefined,
      (thrown: unknown) => explain(reconciler, thrown),
    )
    .finally(saving.stop);
  await endRun(db, run, report, error);

  const facts = { reconciliation: run.id, ...report.counts };
  if (error) log.warn({ ...facts, code: error.code }, `a reconciliation failed: ${error.message}`);
  else log[report.counts.remaining > 0 ? "warn" : "info"](facts, "reconciled");
}
