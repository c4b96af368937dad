import { Socket } from "node:net";
import pg from "pg";

const EVERY_MS = 1000;
/** Short enough that a worker has a new connection, and has renewed its lease, before the lease ends. */
const SILENCE_MS = 4000;

interface Heartbeat {
  /** Makes the socket of a connection that is to be dropped when Postgres goes silent. */
  stream(): Socket;
  beat(): Promise<void>;
  /** Also drops whatever connections are left. */
  stop(): Promise<void>;
}

/**
 * After a failover or a network fault, connections can stay open and carry nothing, and a statement that
 * waits on one looks like a slow one. So one connection is asked a trivial question every second. If it
 * goes silent, the others are taken to be dead too.
 */
export function startHeartbeat(options: pg.ClientConfig): Heartbeat {
  const sockets = new Set<Socket>();
  const stream = (): Socket => {
    const socket = new Socket();
    sockets.add(socket);
    return socket.on("error", () => {}).once("close", () => sockets.delete(socket));
  };
  const pool = new pg.Pool({ ...options, stream, max: 1, allowExitOnIdle: true }).on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));

  async function ask(): Promise<void> {
    const client = await pool.connect();
    let answered = false;
    const dropAll = (): void => {
      if (!answered) for (const socket of sockets) socket.destroy(new Error("it has stopped answering"));
    };
    // If this process was the one that stood still, the answer is waiting to be read. setImmediate lets that happen first.
    const timer = setTimeout(() => setImmediate(dropAll), SILENCE_MS);
    await client.query("select 1").finally(() => {
      answered = true;
      clearTimeout(timer);
      client.release();
    });
  }

  let asking: Promise<void> | undefined;
  const beat = (): Promise<void> => {
    asking ??= ask().finally(() => {
      asking = undefined;
    });
    return asking;
  };
  // Statements report an outage themselves.
  const beatQuietly = (): void => void beat().catch(() => {});
  const timer = setInterval(beatQuietly, EVERY_MS).unref();
  beatQuietly();

  return {
    stream,
    beat,
    async stop() {
      clearInterval(timer);
      await pool.end();
      for (const socket of sockets) socket.destroy();
    },
  };
}
