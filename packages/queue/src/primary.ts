import type { Connection } from "./connection.ts";
import { RESTORED_KEY } from "./keys.ts";

const CHECK_EVERY_MS = 1000;

/** One field of an answer to INFO. Hosted servers allow INFO, but seldom CONFIG. */
export function field(info: string, name: string): string | undefined {
  return new RegExp(`^${name}:(\\S+)`, "m").exec(info)?.[1];
}

interface Primary {
  /** Rejects, and connects again, if the server has become a replica. */
  check(): Promise<unknown>;
  /** Runs `restore` if Redis has restarted, failed over or been emptied since it last ran, in any process. */
  restoreIfLost(restore: () => Promise<void>): Promise<void>;
  close(): void;
}

/** Keeps a connection on the primary, also while its process has nothing to write and so meets no error. */
export function followPrimary(redis: Connection): Primary {
  let lastTerm: string | undefined;

  /** Names the server's time as the primary. A restart changes the first id, and each promotion the second. */
  async function readTerm(): Promise<string> {
    const info = (await Promise.all([redis.info("server"), redis.info("replication")])).join("\n");
    if (["slave", "replica"].includes(field(info, "role") ?? "")) {
      const error = new Error("The server is a replica, and Penstock needs the primary.");
      redis.emit("error", error);
      if (redis.status === "ready") redis.disconnect(true);
      throw error;
    }
    return `${field(info, "run_id")} ${field(info, "master_replid")}`;
  }

  async function check(): Promise<void> {
    const term = await readTerm();
    // This process may have gone on writing to the old primary after another had restored the new one.
    if (lastTerm !== undefined && lastTerm !== term) await redis.del(RESTORED_KEY);
    lastTerm = term;
  }
  // Commands report an outage themselves.
  const checkQuietly = (): void => void check().catch(() => {});
  const timer = setInterval(checkQuietly, CHECK_EVERY_MS).unref();
  redis.on("ready", checkQuietly);

  return {
    check: readTerm,
    async restoreIfLost(restore) {
      // The last writes can be lost while the marker survives, so the marker names the term that was restored.
      const [term, restored] = await Promise.all([readTerm(), redis.get(RESTORED_KEY)]);
      if (restored === term) return;
      // This fails if Redis takes no writes, and is gone if Redis is emptied again meanwhile.
      await redis.set(RESTORED_KEY, "restoring");
      await restore();
      await redis.set(RESTORED_KEY, term, "XX");
    },
    close: () => clearInterval(timer),
  };
}
