import pg from "pg";

/** The statement was not at fault, and trying again later can work. It may or may not have committed. */
export class DatabaseUnavailable extends Error {
  readonly code: string | undefined;

  constructor(cause: Error & { code?: string }) {
    super(`Postgres is unavailable: ${cause.message || cause.code}`);
    this.code = cause.code;
  }
}

/** Postgres was working, and gave up on this statement because it took too long. It did not commit. */
export class StatementTooSlow extends Error {
  constructor(timeoutMs: number) {
    super(`A statement ran for longer than the statement_timeout of ${timeoutMs} ms.`);
  }
}

/** Connection, login, rollback (deadlock), resource and operator errors; lock timeouts; a read-only standby. */
const PASSING_SQLSTATE = /^(08|28|3D|40|53|57|58|55P03|25P03|25006)/;

/** Rethrows an error from pg: as DatabaseUnavailable if trying again later can work, and otherwise as it is. */
export function raise(error: Error): never {
  const lasting = error instanceof pg.DatabaseError && !PASSING_SQLSTATE.test(error.code ?? "");
  throw lasting ? error : new DatabaseUnavailable(error);
}
