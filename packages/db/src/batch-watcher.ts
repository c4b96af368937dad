import { EventEmitter, once } from "node:events";
import type pg from "pg";
import type { Database } from "./database.ts";

export interface BatchWatcher {
  /** Resolves when the batch stops running or the signal aborts. A stop can be missed while Postgres is away. */
  stopped(batchId: string, signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

export function watchBatches(db: Database): BatchWatcher {
  const stops = new EventEmitter().setMaxListeners(0);
  let session: pg.Client | undefined;

  function listen(): void {
    const client = db.newSession();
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
    async stopped(batchId, signal) {
      if (!session) listen();
      await once(stops, batchId, { signal }).catch(() => {});
    },
    close: async () => session?.end(),
  };
}
