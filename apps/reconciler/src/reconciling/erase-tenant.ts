import { isUploadKey, Kind, parseOutputKey } from "@penstock/contracts";
import {
  cancelBatch,
  condemnObjects,
  deleteItems,
  deleteSources,
  discardBatch,
  findBatchOrders,
  findUnfinishedBatches,
  forgetSettings,
  markErased,
} from "@penstock/db";
import { countItems } from "@penstock/lifecycle";
import { confirmStore, deleteMarked, type Reconciler, sumPages } from "./reconciler.ts";

/** True once nothing of the tenant's is running. */
async function drain({ db, signal }: Reconciler, tenantId: string): Promise<boolean> {
  for (const { id, kind, visible } of await findUnfinishedBatches(db, tenantId)) {
    signal.throwIfAborted();
    if (!visible) {
      await discardBatch(db, id);
      continue;
    }
    const [orders] = await findBatchOrders(db, [id]);
    countItems({ kind, variants: orders?.variants }, "cancelled", await cancelBatch(db, id));
  }
  return (await findUnfinishedBatches(db, tenantId)).length === 0;
}

/** What the manifest did not know of, such as what was written after the backup that the database came from. */
async function deleteUnrecorded(reconciler: Reconciler, tenantId: string): Promise<void> {
  const { store, signal } = reconciler;
  await confirmStore(reconciler);
  for await (const page of store.list(`${tenantId}/`)) {
    signal.throwIfAborted();
    const keys = page.map(({ key }) => key);
    await store.delete(keys.filter((key) => parseOutputKey(key) || isUploadKey(key)));
  }
}

/** Goes as far as it can now. Each step is safe to repeat, and text goes first, since it needs no store. */
export async function eraseTenant(reconciler: Reconciler, tenantId: string): Promise<void> {
  const { db, queues, log, complain } = reconciler;
  if (!(await drain(reconciler, tenantId))) return;
  const items = await sumPages(reconciler, deleteItems(db, tenantId));
  await sumPages(reconciler, deleteSources(db, tenantId));
  await forgetSettings(db, tenantId);
  // Redis holds only ids, so its outage must not hold up the rest.
  await Promise.all(Kind.options.map((kind) => queues.remove(kind, tenantId))).catch((error: unknown) =>
    complain("could not remove a deleted tenant's queues", error),
  );
  await confirmStore(reconciler);
  const objects = await sumPages(reconciler, condemnObjects(db, tenantId));
  await deleteMarked(reconciler, tenantId);
  await deleteUnrecorded(reconciler, tenantId);
  if (await markErased(db, tenantId)) log.info({ tenantId, items, objects }, "erased a tenant");
}
