import { MAX_FINDINGS, NO_DRIFT, NOTHING_EXPIRED, type ReconcileError } from "@penstock/contracts";
import { DatabaseUnavailable, eachPage } from "@penstock/postgres";
import { repeat } from "@penstock/service";
import { StorageError, WrongStore } from "@penstock/storage";
import type { Reconciler } from "../kind.ts";
import { listTenants } from "../tenants/tenants.ts";
import { auditCounts } from "./audit.ts";
import { addFinding, type Report } from "./report.ts";
import { endRun, type StartedRun, saveCounts } from "./runs.ts";

const MAX_STARTS = 3;
const SAVE_EVERY_MS = 1000;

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

async function applyRetention(reconciler: Reconciler, dryRun: boolean, { retention }: Report): Promise<void> {
  const { db, kinds, log } = reconciler;
  for await (const tenants of eachPage((cursor) => listTenants(db, { cursor, limit: 1000 }))) {
    for (const tenant of tenants) {
      const expired = { ...NOTHING_EXPIRED };
      for (const kind of Object.values(kinds))
        Object.assign(expired, await kind.expire?.(reconciler, tenant, dryRun));
      if (!Object.values(expired).some(Boolean)) continue;
      const { owner, reason } = tenant.settings.retention;
      const expiry = { tenantId: tenant.id, owner, reason, ...expired };
      if (retention.length < MAX_FINDINGS) retention.push(expiry);
      if (!dryRun) log.info(expiry, "applied a retention policy");
    }
  }
}

async function reconcile(reconciler: Reconciler, run: StartedRun, report: Report): Promise<void> {
  const kinds = Object.values(reconciler.kinds);
  for (const kind of kinds) await kind.prepareRun?.(reconciler, run);
  // Retention comes first, so that nothing is repaired only to be deleted.
  await applyRetention(reconciler, run.dryRun, report);
  for (const audit of [auditCounts(reconciler.db), ...kinds.map((kind) => kind.audit?.(reconciler) ?? [])]) {
    for await (const discrepancies of audit) {
      reconciler.signal.throwIfAborted();
      for (const each of discrepancies) addFinding(report, { kind: "discrepancy", ...each });
    }
  }
  for (const kind of kinds) await kind.repair?.(reconciler, run, report);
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
  const report: Report = { counts: { ...NO_DRIFT }, findings: [], retention: [] };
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
