import pg from "pg";
import sql, { type Sql } from "sql-template-tag";
import { startHeartbeat } from "./heartbeat.ts";

export interface Queryable {
  /** Rows have camelCase names and ISO times; `numeric` values stay strings. */
  query<Row>(statement: Sql): Promise<Row[]>;
}

export interface Database extends Queryable {
  transaction<T>(work: (tx: Queryable) => Promise<T>): Promise<T>;
  /** A connection outside the pool, for LISTEN and session locks. Its owner connects and ends it. */
  newSession(): pg.Client;
  ping(): Promise<void>;
  close(): Promise<void>;
}

/** The statement was not at fault, and trying again later can work. It may or may not have committed. */
export class DatabaseUnavailable extends Error {
  readonly code: string | undefined;

  constructor(cause: Error & { code?: string }) {
    super(`Postgres is unavailable: ${cause.message || cause.code}`);
    this.code = cause.code;
  }
}

/** Connection, login, rollback (deadlock), resource and operator errors; lock timeouts; a read-only standby. */
const PASSING_SQLSTATE = /^(08|28|3D|40|53|57|58|55P03|25P03|25006)/;

function classify(error: Error): Error {
  const lasting = error instanceof pg.DatabaseError && !PASSING_SQLSTATE.test(error.code ?? "");
  return lasting ? error : new DatabaseUnavailable(error);
}

const { INT8, TIMESTAMPTZ } = pg.types.builtins;
const parseTime: (text: string) => Date = pg.types.getTypeParser(TIMESTAMPTZ);
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, Number);
types.setTypeParser(TIMESTAMPTZ, (text) => parseTime(text).toISOString());

async function run<Row>(client: pg.Pool | pg.ClientBase, { text, values }: Sql): Promise<Row[]> {
  const result = await client.query({ text, values, rowMode: "array" }).catch((error: Error) => {
    throw classify(error);
  });
  const names = result.fields.map(({ name }) =>
    name.replace(/_(.)/g, (_, next: string) => next.toUpperCase()),
  );
  return result.rows.map((cells) => {
    const row: Record<string, unknown> = {};
    for (const [index, name] of names.entries()) row[name] = cells[index];
    return row as Row;
  });
}

const SESSION_SETTINGS = {
  // Compiling a statement takes far longer than running any of ours.
  jit: "off",
  timezone: "UTC",
  datestyle: "ISO",
  random_page_cost: 1.1,
  // No other timeout frees the locks of a client that has vanished, or has frozen while an answer is sent to it.
  tcp_user_timeout: 8000,
  tcp_keepalives_idle: 5,
  tcp_keepalives_interval: 1,
};

export function connectionOptions(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    application_name: "penstock",
    types,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 10_000,
    options: Object.entries(SESSION_SETTINGS)
      .map(([name, value]) => `-c ${name}=${value}`)
      .join(" "),
  };
}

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
  const pool = new pg.Pool({ ...options, max: 10 });
  // A lost connection fails its query, which is where it is handled.
  const ignore = (): void => {};
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));

  return {
    query: (statement) => run(pool, statement),
    async transaction(work) {
      const client = await pool.connect().catch((error: Error) => {
        throw classify(error);
      });
      try {
        await run(client, sql`begin`);
        const value = await work({ query: (statement) => run(client, statement) });
        await run(client, sql`commit`);
        client.release();
        return value;
      } catch (error) {
        // Closing the connection rolls back, and works on a dead one too.
        client.release(true);
        throw error;
      }
    },
    newSession: () => new pg.Client(options).on("error", ignore),
    ping: () =>
      heartbeat.beat().catch((error: Error) => {
        throw classify(error);
      }),
    close: () => pool.end().finally(heartbeat.stop),
  };
}

/** A value as a jsonb parameter; pg would send an array as a Postgres array. */
export function json(value: unknown): Sql {
  return sql`${JSON.stringify(value)}::jsonb`;
}
