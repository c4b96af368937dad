import { repeat } from "@penstock/service";
import type { Engine } from "../kind.ts";
import { closeOutbox, preparePurge, purgeQueue, type QueueId, renewClaim } from "./outbox.ts";

/** Has a queue purged once `cancel` has ended. If this process dies or fails in it, a relay purges a lease later. */
export async function purgingAfter(
  { db, leaseMs, complain }: Engine,
  queue: QueueId,
  cancel: () => Promise<void>,
): Promise<void> {
  const id = await preparePurge(db, queue, leaseMs);
  const renewal = repeat(
    leaseMs / 4,
    () => renewClaim(db, id, leaseMs),
    (error) => complain("could not postpone a purge", error),
  );
  await cancel().finally(() => renewal.stop());
  // A new row, because a purge waits only for the rows before it, and some may have come during the cancel.
  await purgeQueue(db, queue);
  await closeOutbox(db, [{ id }]);
}
