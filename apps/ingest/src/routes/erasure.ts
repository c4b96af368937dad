import {
  deleteTenant,
  eraseItems,
  findInstallation,
  findItemsOfRef,
  finishDeletions,
  haltItems,
  isAnyRunning,
  isErased,
  type TenantRow,
} from "@penstock/db";
import { countItems } from "@penstock/lifecycle";
import { pause } from "@penstock/service";
import { checkStore } from "@penstock/storage";
import * as z from "zod";
import { ApiError, found } from "../http/problems.ts";
import { type Route, route } from "../http/route.ts";
import type { Ingest } from "../ingest.ts";
import { ByTenant } from "./tenants.ts";

const PAGE = 200;
const LOOK_AGAIN_MS = 50;
/** Long enough for rescue to end the attempt of a worker that has died. */
const DRAIN_LEASES = 3;
const TENANT_WAIT_MS = 10_000;

async function comesTrue(
  { stopping }: Ingest,
  withinMs: number,
  look: () => Promise<boolean>,
): Promise<boolean> {
  for (const deadline = Date.now() + withinMs; !(await look()); await pause(LOOK_AGAIN_MS, stopping)) {
    if (stopping.aborted || Date.now() > deadline) return false;
  }
  return true;
}

async function erase(ingest: Ingest, tenant: TenantRow, ids: string[]): Promise<void> {
  const { db } = ingest;
  const pages = Array.from({ length: Math.ceil(ids.length / PAGE) }, (_, n) =>
    ids.slice(n * PAGE, (n + 1) * PAGE),
  );
  for (const page of pages) {
    for (const item of await haltItems(db, page)) countItems(item, "cancelled", 1);
  }
  for (const page of pages) {
    if (
      !(await comesTrue(ingest, DRAIN_LEASES * ingest.leaseMs, async () => !(await isAnyRunning(db, page))))
    )
      throw new ApiError(503, "still_running", "One of the ref's items has not stopped yet. Ask again.");
    await eraseItems(db, tenant, page);
  }
}

/** Also those that an earlier request marked and could not delete. */
async function deleteMarked({ db, store }: Ingest, tenant: TenantRow): Promise<void> {
  // Read first: `remove` runs in a transaction, and must not wait for a second connection.
  const installation = await findInstallation(db);
  const remove = async (keys: string[]): Promise<void> => {
    await checkStore(store, async () => installation);
    await store.delete(keys);
  };
  await finishDeletions(db, remove, tenant.id);
}

export const erasureRoutes: Route[] = [
  route({
    method: "delete",
    path: "/v1/items",
    summary: "Erase a ref's text, summaries, uploads and outputs, except what another ref uses",
    access: "tenant",
    query: z.object({ ref: z.string().min(1) }),
    status: 204,
    async handle(ingest, { tenant, query }) {
      const items = await findItemsOfRef(ingest.db, tenant.id, query.ref);
      found(items.length > 0, "ref");
      await erase(
        ingest,
        tenant,
        items.map(({ id }) => id),
      );
      if (items.some(({ kind }) => kind === "thumbnail")) await deleteMarked(ingest, tenant);
    },
  }),
  route({
    method: "delete",
    path: "/v1/tenants/:id",
    summary: "Delete a tenant and erase all but its ledger; 202 if that goes on in the background",
    access: "admin",
    params: ByTenant,
    status: 204,
    otherStatuses: [202],
    async handle(ingest, { params: { id }, response }) {
      found(await deleteTenant(ingest.db, id), "tenant");
      if (!(await comesTrue(ingest, TENANT_WAIT_MS, () => isErased(ingest.db, id)))) response.status(202);
    },
  }),
];
