import type { ExpiredCounts, FocalPoint } from "@penstock/contracts";
import type { TenantRow } from "@penstock/engine";
import { planOutputs } from "@penstock/imaging/plan";
import { daysAgo, pagesAfter, sql } from "@penstock/postgres";
import { condemn, deleteMarked } from "../objects/deletions.ts";
import type { ObjectKeeper } from "../objects/object-keeper.ts";
import { below, IS_USED } from "../objects/object-use.ts";
import { listPresets } from "../presets.ts";
import { type AgingOutput, condemnReplaced, listAgingOutputs, toggleRetired } from "./generations.ts";

/** How long an upload is kept although no item or preset names it. */
const UNUSED_UPLOAD_DAYS = 30;
const PAGE = 2000;

interface Expiring {
  tenantId: string;
  days: number;
  dryRun: boolean;
}

/** Marks for deletion the outputs that no preset has made, and no newest item has listed, for `days`. */
async function* expireGenerations(
  { db }: ObjectKeeper,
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

/** Marks for deletion the uploads that nothing names, and that nobody has sent or asked for in `days`. */
async function* expireUploads(
  { db }: ObjectKeeper,
  { tenantId, days, dryRun }: Expiring,
): AsyncGenerator<number> {
  const expired = sql`(touched_at <= ${daysAgo(days)} and state not in ('pending', 'deleting') and not ${IS_USED})`;
  const nextUploads = (last?: { key: string }): Promise<{ key: string; expired: boolean }[]> =>
    db.query(sql`
    select key, ${expired} as expired from (
      select * from objects o where ${below(`${tenantId}/uploads`)} and key > ${last?.key ?? ""} order by key limit ${PAGE}
    ) o order by key`);
  for await (const rows of pagesAfter(nextUploads)) {
    const keys = rows.filter((row) => row.expired).map((row) => row.key);
    yield (dryRun ? keys : await condemn(db, keys, expired)).length;
  }
}

export async function expireObjects(
  keeper: ObjectKeeper,
  { id: tenantId, settings }: TenantRow,
  dryRun: boolean,
): Promise<ExpiredCounts> {
  async function expire(mark: typeof expireUploads, days: number | null): Promise<number> {
    let count = 0;
    for await (const marked of days === null ? [] : mark(keeper, { tenantId, days, dryRun })) {
      keeper.signal.throwIfAborted();
      // Each page is deleted at once, since workers cannot write a key while it is marked.
      if (marked > 0 && !dryRun) await deleteMarked(keeper, tenantId);
      count += marked;
    }
    return count;
  }
  return {
    uploads: await expire(expireUploads, UNUSED_UPLOAD_DAYS),
    outputs: await expire(expireGenerations, settings.retention.generationDays),
  };
}
