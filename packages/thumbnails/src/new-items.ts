import { hash } from "node:crypto";
import { type Draft, maskRef, type Reason } from "@penstock/contracts";
import type { NewItem, TenantRow } from "@penstock/engine";
import type { Queryable } from "@penstock/postgres";
import { findMissingUploads } from "./uploads.ts";

/** The lane of images that need no host. */
export const UPLOAD_LANE = "upload";

const NO_SUCH_UPLOAD: Reason = {
  code: "upload_not_found",
  message: "This tenant has no upload with that id.",
};

/** A URL's lane is its origin, hashed to fit in a job's id. */
export const laneOfOrigin = (origin: string): string => hash("sha256", origin).slice(0, 12);

function hostLanes(): (url: string) => string {
  const lanes = new Map<string, string>();
  return (url) => {
    const { origin } = new URL(url);
    const lane = lanes.get(origin) ?? laneOfOrigin(origin);
    lanes.set(origin, lane);
    return lane;
  };
}

export async function toImageItems(db: Queryable, tenant: TenantRow, drafts: Draft[]): Promise<NewItem[]> {
  const missing = await findMissingUploads(
    db,
    tenant,
    drafts.flatMap((draft) => draft.upload ?? []),
  );
  const laneOfUrl = hostLanes();
  return drafts.map(({ ref, position, row, warnings, reason, url, upload, name, focalPoint }): NewItem => {
    const item = { ref: maskRef(ref), position, row, warnings, input: { url, upload, name, focalPoint } };
    if (reason) return { reason, ...item };
    if (url !== undefined) return { lane: laneOfUrl(url), ...item };
    return upload && !missing.has(upload)
      ? { lane: UPLOAD_LANE, ...item }
      : { reason: NO_SUCH_UPLOAD, ...item };
  });
}
