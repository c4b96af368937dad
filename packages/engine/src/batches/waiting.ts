import { EventEmitter, once } from "node:events";
import type { Batch } from "@penstock/contracts";
import type { Database } from "@penstock/postgres";
import { within } from "@penstock/service";
import type { Records } from "../kind.ts";
import { findBatch } from "./batches.ts";

const MAX_WAIT_SECONDS = 300;
/** A waiting request also reads the batch this often, since a notification can be lost. */
const LOOK_AGAIN_MS = 1000;

export interface BatchWatcher {
  /** Reads a batch once it has stopped running, the time is up, or `gaveUp` says so. */
  waitFor(tenantId: string, id: string, seconds: number, gaveUp: () => boolean): Promise<Batch | undefined>;
  close(): Promise<void>;
}

export function watchBatches(records: Records): BatchWatcher {
  const stops = new EventEmitter().setMaxListeners(0);
  let session: ReturnType<Database["newSession"]> | undefined;

  function listen(): void {
    const client = records.db.newSession();
    session = client;
    const forget = (): void => {
      if (session === client) session = undefined;
    };
    client.on("notification", ({ payload = "" }) => stops.emit(payload)).on("end", forget);
    client
      .connect()
      .then(() => client.query("listen batch_stopped"))
      .catch(() => {
        forget();
        return client.end();
      });
  }
  listen();

  return {
    async waitFor(tenantId, id, seconds, gaveUp) {
      const deadline = Date.now() + Math.min(seconds, MAX_WAIT_SECONDS) * 1000;
      for (;;) {
        if (!session) listen();
        const looked = new AbortController();
        // Listening starts before the read, so that a stop between the two is heard.
        const stopped = once(stops, id, looked).catch(() => {});
        try {
          const batch = await findBatch(records, tenantId, id);
          const leftMs = deadline - Date.now();
          if (batch?.status !== "running" || leftMs <= 0 || gaveUp()) return batch;
          await within(Math.min(leftMs, LOOK_AGAIN_MS), stopped);
        } finally {
          looked.abort();
        }
      }
    },
    close: async () => session?.end(),
  };
}
