import pg from "pg";
import sql, { type Sql } from "sql-template-tag";
import { connectionOptions } from "./connection-options.ts";
import { raise } from "./errors.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { Session, takeSession } from "./session.ts";
import { run } from "./sql.ts";
import { watchStatements } from "./statement-watch.ts";

export interface Queryable {
  /** Rows have camelCase names and ISO times; `numeric` values stay strings. */
  query<Row>(statement: Sql): Promise<Row[]>;
}

/** Its statements run in the order in which they are given, and those given together share a round trip. */
export interface Transaction extends Queryable {
  /** For a statement whose rows nobody reads. If it is the last, the commit goes with it and frees locks sooner. */
  send(statement: Sql): void;
}

export interface Database extends Queryable {
  transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T>;
  /** A connection outside the pool, for LISTEN and session locks. Its owner connects and ends it. */
  newSession(): pg.Client;
  ping(): Promise<void>;
  close(): Promise<void>;
}

/**
 * Postgres keeps a prepared statement's plan until autovacuum next analyzes its tables, which can take a minute. A
 * plan that suited tiny tables then reads all of a large import for each item, so connections discard their plans
 * this often. In the bench's `first-import`, 10,000 documents take 7.7 s with this and 14.2 s without.
 */
const PLAN_LIFE_MS = 1000;

const TIMEOUTS = {
  lock_timeout: 10_000,
  // A frozen process must not keep its row locks.
  idle_in_transaction_session_timeout: 8000,
  statement_timeout: 20_000,
};
/** Half a lease, so that a worker that tried to connect during an outage is back before rescue judges it. */
const CONNECT_MS = 5000;

/** `onSharedSession` is called whenever a pooler is seen to be in transaction mode. */
export function openDatabase(url: string, onSharedSession = (): void => {}): Database {
  const reaching = { ...connectionOptions(url, TIMEOUTS), connectionTimeoutMillis: CONNECT_MS };
  const heartbeat = startHeartbeat(reaching, onSharedSession);
  const options = { ...reaching, stream: heartbeat.stream };
  const pool = new pg.Pool({ ...options, Client: Session, max: 10, pipeline: true });
  // A lost connection fails its query, which is where it is handled.
  const ignore = (): void => {};
  pool.on("error", ignore);

  const plannedAt = new WeakMap<pg.ClientBase, number>();

  async function borrow<T>(work: (connection: Transaction) => Promise<T>): Promise<T> {
    const client = await takeSession(pool).catch(raise);
    const watch = watchStatements(client, heartbeat);
    const unanswered: Promise<unknown>[] = [];
    let firstError: unknown;
    // After one statement fails, the later ones say only "transaction is aborted". They report the first error instead.
    const query = <Row>(statement: Sql): Promise<Row[]> =>
      watch.over(run<Row>(client, statement)).catch((error: unknown) => {
        firstError ??= error;
        throw firstError;
      });
    const send = (statement: Sql): void => {
      const answer = query(statement);
      answer.catch(ignore);
      unanswered.push(answer);
    };
    try {
      if (Date.now() - (plannedAt.get(client) ?? 0) > PLAN_LIFE_MS) {
        plannedAt.set(client, Date.now());
        send(sql`discard plans`);
      }
      const value = await work({ query, send });
      await Promise.all(unanswered);
      client.release();
      return value;
    } catch (error) {
      // Closing the connection rolls back, and works on a dead one too.
      client.release(true);
      throw error;
    } finally {
      watch.end();
    }
  }

  return {
    query: (statement) => borrow((connection) => connection.query(statement)),
    transaction: (work) =>
      borrow(async (tx) => {
        tx.send(sql`begin`);
        const value = await work(tx);
        tx.send(sql`commit`);
        return value;
      }),
    newSession: () => new Session({ ...options, query_timeout: TIMEOUTS.statement_timeout }),
    ping: () => heartbeat.beat().catch(raise),
    close: () => pool.end().finally(heartbeat.stop),
  };
}
