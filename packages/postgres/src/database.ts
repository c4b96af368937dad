import pg from "pg";
import sql, { type Sql } from "sql-template-tag";
import { connectionOptions } from "./connection-options.ts";
import { raise } from "./errors.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { run } from "./sql.ts";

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

export function openDatabase(url: string): Database {
  // Half a lease, so that a worker that tried to connect during an outage is back before rescue judges it.
  const reaching = { ...connectionOptions(url), connectionTimeoutMillis: 5000 };
  const heartbeat = startHeartbeat(reaching);
  const options: pg.ClientConfig = {
    ...reaching,
    stream: heartbeat.stream,
    lock_timeout: 10_000,
    // A frozen process must not keep its row locks.
    idle_in_transaction_session_timeout: 8000,
    statement_timeout: 20_000,
    // Ends the wait on a connection that has died alone.
    query_timeout: 22_000,
  };
  const pool = new pg.Pool({ ...options, max: 10, pipeline: true });
  // A lost connection fails its query, which is where it is handled.
  const ignore = (): void => {};
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));

  const plannedAt = new WeakMap<pg.ClientBase, number>();

  async function borrow<T>(work: (connection: Transaction) => Promise<T>): Promise<T> {
    const client = await pool.connect().catch(raise);
    const unanswered: Promise<unknown>[] = [];
    let firstError: unknown;
    // After one statement fails, the later ones say only "transaction is aborted". They report the first error instead.
    const query = <Row>(statement: Sql): Promise<Row[]> =>
      run<Row>(client, statement).catch((error: unknown) => {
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
    newSession: () => new pg.Client(options).on("error", ignore),
    ping: () => heartbeat.beat().catch(raise),
    close: () => pool.end().finally(heartbeat.stop),
  };
}
