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
import type { Parts } from "./parts.ts";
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

async function admitStore({ db, store }: Parts, { dryRun, rebuild }: StartedRun): Promise<void> {
  const findOwner = () => findInstallation(db);
  const found = await checkStore(store, findOwner).catch((error: unknown) => {
    if (!(rebuild && error instanceof WrongStore && error.code === "store_unmarked")) throw error;
  });
  if (found !== "marked" && !dryRun) await adoptStore(store, findOwner);
}

async function auditLedger({ db, signal }: Parts, report: Report): Promise<void> {
  const note = (discrepancies: Discrepancy[]): void => {
    signal.throwIfAborted();
    for (const each of discrepancies) addFinding(report, { kind: "discrepancy", ...each });
  };
  for (const audit of AUDITS) for await (const page of audit(db)) note(page);
  note(await auditSpending(db, signal));
}

async function reconcile(parts: Parts, run: StartedRun, report: Report): Promise<void> {
  const { db, store, config } = parts;
  const startedAt = Date.parse(run.startedAt);
  const graceFrom = new Date(startedAt - config.PENSTOCK_ORPHAN_GRACE_SECONDS * 1000).toISOString();

  await admitStore(parts, run);
  // First, so that nothing is repaired only to be deleted.
  await applyRetention(parts, run.dryRun, report);
  await auditLedger(parts, report);
  await compareObjects(parts, { ...run, graceFrom }, report);
  if (!run.dryRun) {
    await store.sweep(new Date(startedAt - TEMP_FILE_MS));
    await reopenErasures(db);
    await repairObjects(parts, run, report);
  }
  report.findings = [...(await describeRepairs(parts, run, report)), ...report.findings];
}

/** Throws if Postgres is away, which leaves the run to be started again. */
function explain({ log, signal }: Parts, error: unknown): ReconcileError {
  if (error instanceof DatabaseUnavailable) throw error;
  if (signal.aborted) return STOPPED;
  if (error instanceof WrongStore) return { code: error.code, message: error.message };
  if (error instanceof StorageError) return { code: "storage_unavailable", message: error.message };
  log.error({ err: error }, "a reconciliation crashed");
  return BUG;
}

/** Carries out a run, and stores its report. */
export async function performRun(parts: Parts, run: StartedRun): Promise<void> {
  const { db, log, complain } = parts;
  const report = newReport();
  if (run.starts > MAX_STARTS) return endRun(db, run, report, ABANDONED);

  const saving = repeat(
    SAVE_EVERY_MS,
    () => saveCounts(db, run, report.counts),
    (error) => complain("could not save a reconciliation's progress", error),
  );
  const error = await reconcile(parts, run, report)
    .then(
      () => undefined,
      (thrown: unknown) => explain(parts, thrown),
    )
    .finally(saving.stop);
  await endRun(db, run, report, error);

  const facts = { reconciliation: run.id, ...report.counts };
  if (error) log.warn({ ...facts, code: error.code }, `a reconciliation failed: ${error.message}`);
  else log[report.counts.remaining > 0 ? "warn" : "info"](facts, "reconciled");
}
