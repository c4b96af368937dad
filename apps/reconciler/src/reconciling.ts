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
import { deleteMarked, type Parts } from "./reconciling/parts.ts";
import { performRun } from "./reconciling/run.ts";

const LOOK_EVERY_MS = 500;
const DELETIONS_EVERY_MS = 10_000;
const MARK_WITHIN_MS = 1000;
/** A tick that was missed is made up for only after this, so that a run which a person came for goes first. */
const SETTLE_MS = 3000;

async function takeRuns(parts: Parts): Promise<void> {
  const { db, config, signal } = parts;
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
      await performRun({ ...parts, signal: held }, run);
    }
  });
}

async function eraseTenants(parts: Parts): Promise<void> {
  const { db, signal, complain } = parts;
  for (const id of await findTenantsToErase(db)) {
    await exclusively(db, `erasure of ${id}`, (lost) =>
      eraseTenant({ ...parts, signal: AbortSignal.any([signal, lost]) }, id),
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
  const parts: Parts = { ...backend, store, config, log, signal: stopping };

  // Writers mark a blank store too. Doing it now tells the operator of a wrong one before any work waits on it.
  await within(
    MARK_WITHIN_MS,
    claimStore(store, () => findInstallation(db)).catch((error: unknown) =>
      complain("the object store cannot be used", error),
    ),
  );

  const duty = (name: string, everyMs: number, work: (parts: Parts) => Promise<void>): Duty =>
    repeat(
      everyMs,
      () => work(parts),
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
