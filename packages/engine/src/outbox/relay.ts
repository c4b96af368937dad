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
  refillQueue,
  unclaimOutbox,
  type WaitingItem,
} from "./outbox.ts";

export interface Relay {
  /** Sends what the outbox holds, in the background. Call it after any change that may have added to it. */
  kick(): void;
  stop(): Promise<void>;
}

function toJob({ id, dispatch, lane, weight, losses, delayMs }: WaitingItem): NewJob {
  return { job: { itemId: id, dispatch, lane, weight, losses }, delayMs };
}

/** The one way from Postgres to Redis. Whatever it fails to send stays in the outbox, for any process's relay. */
export function startRelay(
  db: Database,
  queues: Queues,
  leaseMs: number,
  onError: (error: unknown) => void,
): Relay {
  let sending: Promise<void> | undefined;
  let kicked = false;
  let stopped = false;

  async function sendToQueue(rows: [OutboxRow, ...OutboxRow[]], items: WaitingItem[]): Promise<void> {
    const [{ tenantId, kind, limits, limitsVersion }] = rows;
    const queue = queues.of(kind, tenantId);
    await queue.setLimits(limits ?? QueueLimits.parse({}), limitsVersion);
    if (rows.some((row) => row.purge)) {
      await queue.drain();
      await refillQueue(db, { tenantId, kind });
    }
    await queue.add(items.map(toJob));
    await queues.readySet(kind).wake(tenantId);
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
    await Promise.all([...byQueue.values()].map((each) => sendToQueue(each.rows, each.items)));
    if (isTracing()) traceEnqueue(items, startTime);
  }

  async function drain(): Promise<void> {
    try {
      do {
        kicked = false;
        const room = await queues.room();
        if (room < 1) onError(new Error("Redis is near its maxmemory, so large batches wait in Postgres"));
        const rows = await claimOutbox(db, leaseMs, room);
        if (rows.length === 0) continue;
        await send(rows).catch(async (error: unknown) => {
          await unclaimOutbox(db, rows);
          throw error;
        });
        await closeOutbox(db, rows);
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
