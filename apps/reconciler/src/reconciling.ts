import {
  exclusively,
  findAgenda,
  findInstallation,
  findTenantsToErase,
  scheduleRun,
  startRun,
} from "@penstock/db";
import type { Backend } from "@penstock/lifecycle";
import {
  type Duty,
  readEnv,
  repeat,
  type Service,
  type ServiceEnv,
  together,
  within,
} from "@penstock/service";
import { claimStore, openStore } from "@penstock/storage";
import { ReconcileEnv } from "./reconciling/config.ts";
import { eraseTenant } from "./reconciling/erase-tenant.ts";
import { deleteMarked, type Reconciler } from "./reconciling/reconciler.ts";
import { performRun } from "./reconciling/run.ts";

const LOOK_EVERY_MS = 500;
const DELETIONS_EVERY_MS = 10_000;
const MARK_WITHIN_MS = 1000;
/** A tick that was missed is made up for only after this, so that a run which a person came for goes first. */
const SETTLE_MS = 3000;

async function takeRuns(reconciler: Reconciler): Promise<void> {
  const { db, config, signal } = reconciler;
  const { now, scheduledAt, hasRuns } = await findAgenda(db);
  const tick = config.PENSTOCK_RECONCILE_CRON?.nextRun(new Date(scheduledAt));
  const due = tick && tick <= new Date(now) && performance.now() > SETTLE_MS;
  if (due) await scheduleRun(db, scheduledAt);
  if (!due && !hasRuns) return;
  await exclusively(db, "reconciliation", async (lost) => {
    const held = AbortSignal.any([signal, lost]);
    while (!held.aborted) {
      const run = await startRun(db);
      if (!run) return;
      await performRun({ ...reconciler, signal: held }, run);
    }
  });
}

async function eraseTenants(reconciler: Reconciler): Promise<void> {
  const { db, signal, complain } = reconciler;
  for (const id of await findTenantsToErase(db)) {
    await exclusively(db, `erasure of ${id}`, (lost) =>
      eraseTenant({ ...reconciler, signal: AbortSignal.any([signal, lost]) }, id),
    ).catch((error: unknown) => {
      signal.throwIfAborted();
      complain("could not erase a tenant; it will be tried again", error);
    });
  }
}

export async function startReconciling(
  { log, stopping }: Service<ServiceEnv>,
  backend: Backend,
): Promise<Duty> {
  const { db, complain } = backend;
  const config = readEnv(ReconcileEnv);
  const store = await openStore(config.PENSTOCK_STORAGE_URL);
  const reconciler: Reconciler = { ...backend, store, config, log, signal: stopping };

  // Writers mark a blank store too. Doing it now tells the operator of a wrong one before any work waits on it.
  await within(
    MARK_WITHIN_MS,
    claimStore(store, () => findInstallation(db)).catch((error: unknown) =>
      complain("the object store cannot be used", error),
    ),
  );

  const duty = (name: string, everyMs: number, work: (reconciler: Reconciler) => Promise<void>): Duty =>
    repeat(
      everyMs,
      () => work(reconciler),
      (error) => stopping.aborted || complain(`could not ${name}`, error),
    );
  const duties = together([
    duty("reconcile", LOOK_EVERY_MS, takeRuns),
    duty("erase tenants", LOOK_EVERY_MS, eraseTenants),
    duty("finish deletions", DELETIONS_EVERY_MS, deleteMarked),
  ]);
  return {
    async stop() {
      await duties.stop();
      await store.close();
    },
  };
}
