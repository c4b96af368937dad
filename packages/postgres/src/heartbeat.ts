import { Socket } from "node:net";
import pg from "pg";
import type { SessionOptions } from "./connection-options.ts";
import { type PooledSession, Session } from "./session.ts";

const EVERY_MS = 1000;
/** Short enough that a worker has a new connection, and has renewed its lease, before the lease ends. */
const SILENCE_MS = 4000;

/** Whether a process waits for another's lock, or for the log that all writers share. */
const IS_HELD_UP = `
  select cardinality(pg_blocking_pids(pid)) > 0 or wait_event_type = 'LWLock' or wait_event ilike 'wal%' as held
  from pg_stat_activity where pid = $1`;

export interface Heartbeat {
  /** Makes the socket of a connection that is to be dropped when Postgres goes silent. */
  stream(): Socket;
  beat(): Promise<void>;
  /** Whether something other than its own work keeps that process in Postgres from going on. */
  isHeldUp(backendPid: number): Promise<boolean>;
  /** Also drops whatever connections are left. */
  stop(): Promise<void>;
}

/**
 * After a failover or a network fault, connections can stay open and carry nothing, and a statement that
 * waits on one looks like a slow one. So one connection is asked a trivial question every second. If it
 * goes silent, the others are taken to be dead too.
 */
export function startHeartbeat(options: SessionOptions, onSharedSession: () => void): Heartbeat {
  const sockets = new Set<Socket>();
  const stream = (): Socket => {
    const socket = new Socket();
    sockets.add(socket);
    return socket.on("error", () => {}).once("close", () => sockets.delete(socket));
  };
  const pool = new pg.Pool({ ...options, Client: Session, stream, max: 1, allowExitOnIdle: true });
  pool.on("error", () => {});

  async function ask<T>(question: (session: Session) => Promise<T>): Promise<T> {
    const client = (await pool.connect()) as PooledSession;
    let answered = false;
    const dropAll = (): void => {
      if (!answered) for (const socket of sockets) socket.destroy(new Error("it has stopped answering"));
    };
    // If this process was the one that stood still, the answer is waiting to be read. setImmediate lets that happen first.
    const timer = setTimeout(() => setImmediate(dropAll), SILENCE_MS);
    return question(client).finally(() => {
      answered = true;
      clearTimeout(timer);
      client.release();
    });
  }

  /** The answer changes only if a pooler hands this connection's statements to different sessions. */
  async function askForPid(session: Session): Promise<void> {
    const { rows } = await session.query("select pg_backend_pid() as pid");
    if (rows[0].pid !== session.backendPid) onSharedSession();
  }

  let asking: Promise<void> | undefined;
  const beat = (): Promise<void> => {
    asking ??= ask(askForPid).finally(() => {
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
    isHeldUp: (pid) =>
      ask(async (session) => (await session.query(IS_HELD_UP, [pid])).rows[0]?.held === true),
    async stop() {
      clearInterval(timer);
      await pool.end();
      for (const socket of sockets) socket.destroy();
    },
  };
}
