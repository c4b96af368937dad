import { hash } from "node:crypto";
import type { Draft, Reason } from "@penstock/contracts";
import {
  keyOfUpload,
  type NewItem,
  type Queryable,
  type TenantRow,
  touchUploads,
  UPLOAD_LANE,
} from "@penstock/db";
import { estimateTokens } from "@penstock/summarizers/plan";

const NO_SUCH_UPLOAD: Reason = {
  code: "upload_not_found",
  message: "This tenant has no upload with that id.",
};

/** Those of these upload ids that the tenant has not uploaded. */
export async function findMissingUploads(
  db: Queryable,
  tenant: TenantRow,
  ids: string[],
): Promise<Set<string>> {
  const keyOf = (id: string): string => keyOfUpload(tenant.id, tenant.secret, id);
  const stored = await touchUploads(db, ids.map(keyOf));
  return new Set(ids.filter((id) => !stored.has(keyOf(id))));
}

/** A URL's lane is its origin, hashed to fit in a job's id. */
function hostLanes(): (url: string) => string {
  const lanes = new Map<string, string>();
  return (url) => {
    const { origin } = new URL(url);
    const lane = lanes.get(origin) ?? hash("sha256", origin).slice(0, 12);
    lanes.set(origin, lane);
    return lane;
  };
}

/** A page of drafts as the rows that record them. `profile` is the batch's, if it is of documents. */
export async function toNewItems(
  db: Queryable,
  tenant: TenantRow,
  profile: string | undefined,
  drafts: Draft[],
): Promise<NewItem[]> {
  const missing = await findMissingUploads(
    db,
    tenant,
    drafts.flatMap((draft) => draft.upload ?? []),
  );
  const laneOfUrl = hostLanes();
  return drafts.map(
    ({ ref, position, row, warnings, reason, text, url, upload, name, focalPoint }): NewItem => {
      const place = { ref, position, row, warnings };
      const input = { url, upload, name, focalPoint };
      if (reason) return { input, reason, ...place };
      if (text !== undefined) {
        const contentHash = hash("sha256", text);
        return { input: { contentHash }, text, lane: profile, weight: estimateTokens(text), ...place };
      }
      if (url !== undefined) return { input, lane: laneOfUrl(url), ...place };
      if (upload && !missing.has(upload)) return { input, lane: UPLOAD_LANE, ...place };
      return { input, reason: NO_SUCH_UPLOAD, ...place };
    },
  );
}
