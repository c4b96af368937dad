import type { Kind } from "@penstock/contracts";
import { connect } from "./connection.ts";
import { type Dispatcher, type DispatcherOptions, startDispatcher } from "./dispatcher.ts";
import { type Gates, openGates } from "./gates.ts";
import { emptyQueueKeys, RESTORED_KEY } from "./keys.ts";
import { type ReadySet, readySet } from "./ready-set.ts";
import { type OpenQueue, tenantQueues } from "./tenant-queue.ts";

/** Everything that Penstock keeps in Redis, over one connection; a dispatcher adds a second. */
export interface Queues {
  of: OpenQueue;
  /** Deletes a queue that has no active job, and will never get another. */
  remove(kind: Kind, tenantId: string): Promise<void>;
  readySet(kind: Kind): ReadySet;
  gates(kind: Kind): Gates;
  dispatch(options: DispatcherOptions): Dispatcher;
  /** Runs `restore` if Redis has restarted or been emptied since it last ran, in any process. */
  restoreIfLost(restore: () => Promise<void>): Promise<void>;
  isConnected(): boolean;
  onConnected(listener: () => void): void;
  /** Why a connection failed, such as a wrong password: a command says only that there is none. */
  onConnectionError(listener: (error: NodeJS.ErrnoException) => void): void;
  ping(): Promise<unknown>;
  close(): void;
}

export function openQueues(url: string): Queues {
  const redis = connect(url);
  const of = tenantQueues(redis);
  const isConnected = (): boolean => redis.status === "ready";
  return {
    of,
    async remove(kind, tenantId) {
      await of(kind, tenantId).drain();
      await redis.del(emptyQueueKeys(kind, tenantId));
    },
    readySet: (kind) => readySet(redis, kind),
    gates: (kind) => openGates(redis, kind),
    dispatch: (options) => startDispatcher(redis, of, options),
    async restoreIfLost(restore) {
      // A restart can lose the last second of writes while the marker survives, so the marker names the run.
      const [info, restored] = await Promise.all([redis.info("server"), redis.get(RESTORED_KEY)]);
      const run = /^run_id:(\w+)/m.exec(info)?.[1] ?? "unknown";
      if (restored === run) return;
      await restore();
      await redis.set(RESTORED_KEY, run);
    },
    isConnected,
    onConnected: (listener) => void redis.on("ready", listener),
    onConnectionError: (listener) => void redis.on("error", listener),
    ping: () => redis.ping(),
    close: () => redis.disconnect(),
  };
}
