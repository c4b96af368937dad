import { type Expiry, type FocalPoint, MAX_FINDINGS } from "@penstock/contracts";
import {
  type AgingOutput,
  condemnReplaced,
  type Expiring,
  eachPage,
  expireDocuments,
  expireParts,
  expireUploads,
  listAgingOutputs,
  listPresets,
  listTenants,
  type TenantRow,
  toggleRetired,
} from "@penstock/db";
import { planOutputs } from "@penstock/imaging/plan";
import { deleteMarked, type Reconciler, sumPages } from "./reconciler.ts";
import type { Report } from "./report.ts";

/** How long an upload is kept although no item or preset names it. */
const UNUSED_UPLOAD_DAYS = 30;

/** Marks for deletion the outputs that no preset has made, and no newest item has listed, for `days`. */
async function* expireGenerations(
  { db }: Reconciler,
  { tenantId, days, dryRun }: Expiring,
): AsyncGenerator<number> {
  for (let afterKey = ""; ; ) {
    // Read for each page, so that a preset that is put back meanwhile keeps the rest of its outputs.
    const { data: presets } = await listPresets(db, tenantId, { limit: Number.MAX_SAFE_INTEGER - 1 });
    const namesFor = (focalPoint?: FocalPoint): string[] =>
      presets.flatMap((preset) => planOutputs(preset, focalPoint).map(({ name }) => name));
    const isOld = ({ name, focalPoints }: AgingOutput): boolean =>
      focalPoints?.every((point) => !namesFor(point).includes(name)) ?? false;

    const outputs = await listAgingOutputs(db, tenantId, { days, currentNames: namesFor(), afterKey });
    const last = outputs.at(-1);
    if (!last) return;
    afterKey = last.key;
    const due = outputs.filter((output) => output.due && isOld(output)).map(({ key }) => key);
    if (!dryRun)
      await toggleRetired(
        db,
        outputs.filter((each) => each.retired !== isOld(each)).map(({ key }) => key),
      );
    yield (dryRun ? due : await condemnReplaced(db, due, "any")).length;
  }
}

async function expire(
  reconciler: Reconciler,
  { id: tenantId, settings }: TenantRow,
  dryRun: boolean,
): Promise<Expiry> {
  const { db } = reconciler;
  const { textDays, summaryDays, generationDays, owner, reason } = settings.retention;
  const after = async (
    days: number | null,
    pages: (expiring: Expiring) => AsyncIterable<number>,
  ): Promise<number> => (days === null ? 0 : sumPages(reconciler, pages({ tenantId, days, dryRun })));
  /** Page by page, since workers wait for a key that is marked. */
  async function* deleting(marking: AsyncIterable<number>): AsyncGenerator<number> {
    for await (const marked of marking) {
      if (marked > 0 && !dryRun) await deleteMarked(reconciler, tenantId);
      yield marked;
    }
  }
  return {
    tenantId,
    owner,
    reason,
    texts: await after(textDays, (expiring) => expireDocuments(db, "texts", expiring)),
    summaries: await after(summaryDays, (expiring) => expireDocuments(db, "summaries", expiring)),
    uploads: await after(UNUSED_UPLOAD_DAYS, (expiring) => deleting(expireUploads(db, expiring))),
    outputs: await after(generationDays, (expiring) => deleting(expireGenerations(reconciler, expiring))),
  };
}

export async function applyRetention(
  reconciler: Reconciler,
  dryRun: boolean,
  { retention }: Report,
): Promise<void> {
  const { db, log } = reconciler;
  for await (const tenants of eachPage((cursor) => listTenants(db, { cursor, limit: 1000 }))) {
    for (const tenant of tenants) {
      const expiry = await expire(reconciler, tenant, dryRun);
      if (expiry.texts + expiry.summaries + expiry.uploads + expiry.outputs === 0) continue;
      if (retention.length < MAX_FINDINGS) retention.push(expiry);
      if (!dryRun) log.info(expiry, "applied a retention policy");
    }
  }
  if (!dryRun) await sumPages(reconciler, expireParts(db));
}
