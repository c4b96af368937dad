import pg from "pg";
import type { SessionOptions } from "./connection-options.ts";

const SET_UP = `
  select pg_backend_pid() as pid, json_object_agg(key, set_config(key, value, false)) as settings
  from json_each_text($1)`;

const MS_PER_UNIT: Record<string, number> = { s: 1000, min: 60_000, h: 3_600_000, d: 86_400_000 };

/** Reads a duration as Postgres shows it, such as `20s` or `1500ms`. */
function toMs(shown: string): number {
  return Number.parseInt(shown, 10) * (MS_PER_UNIT[shown.replace(/^\d+/, "")] ?? 1);
}

/** A connection that counts as open once its settings are in force, which takes one round trip after the login. */
export class Session extends pg.Client {
  /** Of the process in Postgres. The id that a pooler gives at login is made up. */
  backendPid = 0;
  /** Zero if none was asked for. */
  statementTimeoutMs = 0;
  private readonly wanted: SessionOptions;
  declare private readonly connectionParameters: { options?: string };

  constructor(options?: pg.ClientConfig) {
    super(options);
    this.wanted = options as SessionOptions;
    // Given no options, pg would log in with PGOPTIONS, which are meant for some other program.
    this.connectionParameters.options = this.wanted.options;
    // A lost connection fails its query, which is where it is handled.
    this.on("error", () => {});
  }

  override connect(): Promise<pg.Client>;
  override connect(callback: (error: Error) => void): void;
  override connect(callback?: (error: Error) => void): Promise<pg.Client> | undefined {
    const opened = this.open();
    if (!callback) return opened;
    opened.then(() => (callback as () => void)(), callback);
    return undefined;
  }

  private async open(): Promise<pg.Client> {
    await super.connect();
    const { settings, connectionTimeoutMillis } = this.wanted;
    // PgBouncer accepts the login at once. If it has no connection to Postgres to spare, it is this that waits.
    const setUp = {
      text: SET_UP,
      values: [JSON.stringify(settings)],
      query_timeout: connectionTimeoutMillis,
    };
    try {
      const [row] = (await this.query(setUp)).rows;
      this.backendPid = row.pid;
      this.statementTimeoutMs = toMs(row.settings.statement_timeout ?? "0");
      return this;
    } catch (error) {
      this.connection.stream.destroy();
      throw error;
    }
  }
}

export type PooledSession = Session & pg.PoolClient;

const LOOK_FOR_IDLE_MS = 50;

/**
 * Takes a session from the pool. pg makes a caller wait for the new connection that it opens for it, and a full
 * PgBouncer leaves that hanging. So the caller takes a session that has become idle meanwhile, if one does.
 */
export function takeSession(pool: pg.Pool): Promise<PooledSession> {
  return new Promise((resolve, reject) => {
    let settled = false;
    const settle = (): void => {
      settled = true;
      clearInterval(timer);
    };
    const ask = (): Promise<void> =>
      pool.connect().then(
        (client) => {
          if (settled) return client.release();
          settle();
          resolve(client as PooledSession);
        },
        (error: unknown) => {
          settle();
          reject(error);
        },
      );
    const mustWait = pool.idleCount <= pool.waitingCount;
    const timer = mustWait ? setInterval(() => pool.idleCount > 0 && ask(), LOOK_FOR_IDLE_MS) : undefined;
    void ask();
  });
}
