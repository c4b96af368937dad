import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_LEASE_MS, type Kind } from "@penstock/contracts";
import { connect } from "./connection.ts";
import { type Dispatcher, type DispatcherOptions, startDispatcher } from "./dispatcher.ts";
import { type Gates, openGates } from "./gates.ts";
import { emptyQueueKeys, WRITE_TEST_KEY } from "./keys.ts";
import { field, followPrimary } from "./primary.ts";
import { type ReadySet, readySet } from "./ready-set.ts";
import { type OpenQueue, tenantQueues } from "./tenant-queue.ts";

const RESERVE_BYTES = 32 * 1024 * 1024;
const REMOVAL_LOOKS = 50;
const REMOVAL_PAUSE_MS = 100;

/** Everything that Penstock keeps in Redis, over one connection; a dispatcher adds a second. */
export interface Queues {
  of: OpenQueue;
  /** Deletes a queue that will never get another job. */
  remove(kind: Kind, tenantId: string): Promise<void>;
  readySet(kind: Kind): ReadySet;
  gates(kind: Kind): Gates;
  dispatch(options: DispatcherOptions): Dispatcher;
  /** Runs `restore` if Redis has restarted, failed over or been emptied since it last ran, in any process. */
  restoreIfLost(restore: () => Promise<void>): Promise<void>;
  /**
   * How much of its reserve of memory Redis has free, from 0 to 1. Taking a job needs memory too, so a
   * Redis that has been filled to its `maxmemory` can never be worked off.
   */
  room(): Promise<number>;
  /** The `maxmemory-policy`, if it lets Redis delete keys when it is full. */
  evictionPolicy(): Promise<string | undefined>;
  /** Rejects unless Redis takes writes. One that is full or a replica answers a ping all the same. */
  tryWrite(): Promise<unknown>;
  isConnected(): boolean;
  onConnected(listener: () => void): void;
  /** Why a connection failed, such as a wrong password: a command says only that there is none. */
  onConnectionError(listener: (error: NodeJS.ErrnoException) => void): void;
  /** Rejects unless Redis answers and is the primary. */
  ping(): Promise<unknown>;
  close(): void;
}

export function openQueues(url: string, leaseMs = DEFAULT_LEASE_MS): Queues {
  const redis = connect(url);
  const primary = followPrimary(redis);
  const of = tenantQueues(redis, leaseMs);
  const isConnected = (): boolean => redis.status === "ready";
  return {
    of,
    async remove(kind, tenantId) {
      await of(kind, tenantId).drain();
      // Its last active jobs are about to be removed by their workers.
      for (let looks = 0; looks < REMOVAL_LOOKS; looks++) {
        if ((await readySet(redis, kind).wake(tenantId)).includes(tenantId)) break;
        await sleep(REMOVAL_PAUSE_MS);
      }
      await redis.del(emptyQueueKeys(kind, tenantId));
    },
    readySet: (kind) => readySet(redis, kind),
    gates: (kind) => openGates(redis, kind, leaseMs),
    dispatch: (options) => startDispatcher(redis, of, leaseMs, options),
    restoreIfLost: primary.restoreIfLost,
    async room() {
      const info = await redis.info("memory");
      const most = Number(field(info, "maxmemory"));
      if (!most) return 1;
      const free = most - Number(field(info, "used_memory"));
      return Math.max(0, Math.min(1, free / Math.min(RESERVE_BYTES, most / 2)));
    },
    async evictionPolicy() {
      const policy = field(await redis.info("memory"), "maxmemory_policy");
      return policy === "noeviction" ? undefined : policy;
    },
    tryWrite: () => redis.set(WRITE_TEST_KEY, "", "PX", 1),
    isConnected,
    onConnected: (listener) => void redis.on("ready", listener),
    onConnectionError: (listener) => void redis.on("error", listener),
    ping: primary.check,
    close() {
      primary.close();
      redis.disconnect();
    },
  };
}
