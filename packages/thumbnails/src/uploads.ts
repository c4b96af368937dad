import { subtle } from "node:crypto";
import { type RequestResult, refuse } from "@penstock/contracts";
import type { TenantRow } from "@penstock/engine";
import { type Queryable, sql } from "@penstock/postgres";
import { claimStore } from "@penstock/storage";
import { commitObjects, recordObjects, restoreObjects } from "./objects/manifest.ts";
import { findInstallation, type Stores } from "./objects/object-keeper.ts";
import { keyOfUpload } from "./objects/secret-names.ts";

/** Those of these upload ids that the tenant lacks. The others are touched, so that retention spares them for now. */
export async function findMissingUploads(
  db: Queryable,
  tenant: TenantRow,
  ids: string[],
): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const keyOf = (id: string): string => keyOfUpload(tenant.id, tenant.secret, id);
  const rows = await db.query<{ key: string }>(sql`
    update objects set touched_at = now() where key = any(array(
      select key from objects where key = any(${ids.map(keyOf)}) and state = 'committed' order by key for no key update))
    returning key`);
  const stored = new Set(rows.map((row) => row.key));
  return new Set(ids.filter((id) => !stored.has(keyOf(id))));
}

export async function hasUpload({ db, store }: Stores, tenant: TenantRow, id: string): Promise<boolean> {
  const missing = await findMissingUploads(db, tenant, [id]);
  return missing.size === 0 && Boolean(await store.size(keyOfUpload(tenant.id, tenant.secret, id)));
}

/** Gives the upload's id. */
export async function saveUpload(
  { db, store }: Stores,
  tenant: TenantRow,
  data: Buffer,
): Promise<RequestResult<string>> {
  // Web Crypto hashes in another thread, so a large image holds up no other request.
  const id = Buffer.from(await subtle.digest("SHA-256", data as Buffer<ArrayBuffer>)).toString("hex");
  const key = keyOfUpload(tenant.id, tenant.secret, id);
  const object = { key, bytes: data.length, checksum: id };
  const beingDeleted = refuse("output_busy", "An earlier copy of this upload is being deleted. Try again.");

  await claimStore(store, () => findInstallation(db));
  const [recorded] = await recordObjects(db, [object]);
  if (recorded === "busy") return beingDeleted;
  // Written even if it is stored already: sending it again is how a damaged original is mended.
  await store.put([
    { key, data, contentType: "application/octet-stream", cacheControl: "private, no-store" },
  ]);
  const committed =
    (await commitObjects(db, [key])).has(key) || (await restoreObjects(db, [object])).has(key);
  return committed ? { ok: true, value: id } : beingDeleted;
}
