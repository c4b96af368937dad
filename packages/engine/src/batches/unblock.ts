import type { Batch } from "@penstock/contracts";
import type { Engine } from "../kind.ts";

/** Asks every kind to make its blocked items pending where their cause has gone: one tenant's, or everyone's. */
export async function unblockItems({ db, kinds, relay }: Engine, tenantId?: string): Promise<void> {
  for (const kind of Object.values(kinds)) await kind.unblock?.(db, tenantId).finally(relay.kick);
}

/** Someone who asks for a blocked batch again has probably mended the cause, so it is tried now. */
export async function tryBlockedNow(
  { db, kinds, relay }: Engine,
  tenantId: string,
  batch: Batch,
): Promise<void> {
  if (batch.counts.blocked > 0) await kinds[batch.kind].unblock?.(db, tenantId, batch).finally(relay.kick);
}
