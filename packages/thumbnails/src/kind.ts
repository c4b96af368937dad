import { DEFAULT_PRESET, refuse } from "@penstock/contracts";
import type { KindOfWork, Reconciler } from "@penstock/engine";
import { sql } from "@penstock/postgres";
import type { ObjectStore } from "@penstock/storage";
import { admitStore, reconcileObjects, startKeepingObjects } from "./drift/reconcile-objects.ts";
import { eraseTenantImages, releaseObjects } from "./erasure/erase-images.ts";
import { expireObjects } from "./erasure/expiry.ts";
import { IMAGE_DETAILS, type ImageRow, imageColumns, viewImage } from "./item-view.ts";
import { toImageItems } from "./new-items.ts";
import { deleteMarked } from "./objects/deletions.ts";
import type { ObjectKeeper, ObjectsEnv } from "./objects/object-keeper.ts";
import { countByVariant } from "./output-counts.ts";
import { findPreset, putPreset } from "./presets.ts";
import type { ThumbnailOptions } from "./stored-shapes.ts";

export function thumbnailKind(
  store: ObjectStore,
  config: ObjectsEnv,
): KindOfWork<ThumbnailOptions, ImageRow> {
  const keeper = (reconciler: Reconciler): ObjectKeeper => ({ ...reconciler, store, config });
  return {
    name: "thumbnail",
    countItems: countByVariant,
    setUpTenant: (tx, tenantId) => putPreset(tx, tenantId, { name: "default", ...DEFAULT_PRESET }),

    async resolveOptions(db, tenant, { preset = "default" }) {
      const variants = (await findPreset(db, tenant.id, preset))?.variants;
      return variants
        ? { ok: true, value: { preset, variants } }
        : refuse("unknown_preset", `There is no preset "${preset}".`);
    },
    toItems: (db, tenant, _, drafts) => toImageItems(db, tenant, drafts),

    batchDetails: sql`to_json(b.preset)`,
    viewBatch: (preset: string) => ({ preset }),
    itemDetails: IMAGE_DETAILS,
    viewItem: viewImage,
    exportColumns: imageColumns,

    // `regenerate` may have copied the ref into a batch that is loading.
    erasesWhileLoading: true,
    // Needed to repair the outputs that an erased item rendered and another ref uses.
    inputKeptOnErasure: ["focalPoint"],
    releaseShared: releaseObjects,
    finishErasure: ({ db, leaseMs }, tenantId) => deleteMarked({ db, store, leaseMs }, tenantId),
    eraseTenant: (reconciler, tenantId) => eraseTenantImages(keeper(reconciler), tenantId),

    startDuties: (reconciler) => startKeepingObjects(keeper(reconciler)),
    prepareRun: (reconciler, run) => admitStore(keeper(reconciler), run),
    expire: (reconciler, tenant, dryRun) => expireObjects(keeper(reconciler), tenant, dryRun),
    repair: (reconciler, run, report) => reconcileObjects(keeper(reconciler), run, report),
  };
}
