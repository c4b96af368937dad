import { QueueLimits } from "@penstock/contracts";
import type { Database } from "@penstock/postgres";
import type { NewJob, Queues } from "@penstock/queue";
import { isTracing } from "@penstock/service";
import { traceEnqueue } from "../telemetry/messaging-spans.ts";
import {
  claimOutbox,
  closeOutbox,
  findWaitingItems,
  type OutboxRow,
  postponeRow,
  refillQueue,
  unclaimOutbox,
  type WaitingItem,
} from "./outbox.ts";

export interface Relay {
  /** Sends what the outbox holds, in the background. Call it after any change that may have added to it. */
  kick(): void;
  stop(): Promise<void>;
}

function toJob({ id, dispatch, lane, weight, losses, small, delayMs }: WaitingItem): NewJob {
  return { job: { itemId: id, dispatch, lane, weight, losses, small: small || undefined }, delayMs };
}

/** The one way from Postgres to Redis. Whatever it fails to send stays in the outbox, for any process's relay. */
export function startRelay(
  db: Database,
  queues: Queues,
  leaseMs: number,
  /** `row` is given if the error is that row's own. */
  onError: (error: unknown, row?: OutboxRow) => void,
): Relay {
  let sending: Promise<void> | undefined;
  let kicked = false;
  let stopped = false;

  async function sendToQueue(rows: [OutboxRow, ...OutboxRow[]], items: WaitingItem[]): Promise<void> {
    const [{ tenantId, kind, limits, limitsVersion }] = rows;
    const queue = queues.of(kind, tenantId);
    await queue.setLimits(limits ?? QueueLimits.parse({}), limitsVersion);
    const purge = rows.some((row) => row.purge);
    if (purge) await queue.drain();
    await queue.add(items.map(toJob));
    await queues.readySet(kind).wake(tenantId);
    // Last, so that a purge that keeps failing does not add rows at each try.
    if (purge) await refillQueue(db, { tenantId, kind });
  }

  async function send(rows: OutboxRow[]): Promise<void> {
    const startTime = Date.now();
    const items = await findWaitingItems(db, rows);
    const byQueue = new Map<string, { rows: [OutboxRow, ...OutboxRow[]]; items: WaitingItem[] }>();
    for (const row of rows) {
      const name = `${row.kind} ${row.tenantId}`;
      if (!byQueue.get(name)?.rows.push(row)) byQueue.set(name, { rows: [row], items: [] });
    }
    for (const item of items) byQueue.get(`${item.kind} ${item.tenantId}`)?.items.push(item);
    // All must have ended before any row is tried again.
    const sent = await Promise.allSettled(
      [...byQueue.values()].map((each) => sendToQueue(each.rows, each.items)),
    );
    for (const result of sent) if (result.status === "rejected") throw result.reason;
    if (isTracing()) traceEnqueue(items, startTime);
  }

  /** Sends and closes rows. One that fails by itself is postponed, so that it holds up no other. Throws in an outage. */
  async function deliver(rows: OutboxRow[]): Promise<void> {
    const [first] = rows;
    if (!first) return;
    try {
      await send(rows);
    } catch (error) {
      await Promise.all([db.ping(), queues.tryWrite()]);
      if (rows.length > 1) for (const row of rows) await deliver([row]);
      else {
        setTimeout(kick, await postponeRow(db, first)).unref();
        onError(error, first);
      }
      return;
    }
    await closeOutbox(db, rows);
  }

  async function drain(): Promise<void> {
    try {
      do {
        kicked = false;
        const room = await queues.room();
        if (room < 1) onError(new Error("Redis is near its maxmemory, so large batches wait in Postgres"));
        const rows = await claimOutbox(db, leaseMs, room);
        if (rows.length === 0) continue;
        try {
          await deliver(rows.filter((row) => row.failures === 0));
          for (const row of rows) if (row.failures > 0) await deliver([row]);
        } catch (error) {
          await unclaimOutbox(db, rows);
          throw error;
        }
        kicked = true;
      } while (kicked && !stopped);
    } catch (error) {
      onError(error);
    } finally {
      sending = undefined;
    }
  }

  function kick(): void {
    kicked = true;
    if (queues.isConnected() && !stopped) sending ??= drain();
  }
  queues.onConnected(kick);

  return {
    kick,
    async stop() {
      stopped = true;
      await sending;
    },
  };
}
