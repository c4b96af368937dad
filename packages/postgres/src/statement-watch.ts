import { DatabaseUnavailable, StatementTooSlow } from "./errors.ts";
import type { Heartbeat } from "./heartbeat.ts";
import type { Session } from "./session.ts";

const CANCELLED = "57014";
const LOOKS_PER_TIMEOUT = 10;
/** Postgres would have answered by this long after the timeout, so the connection has died alone. */
const OVERDUE_MS = 2000;

interface StatementWatch {
  /** Passes an answer on. It rejects with StatementTooSlow if the statement itself is to blame for a timeout. */
  over<T>(answer: Promise<T>): Promise<T>;
  end(): void;
}

/**
 * Postgres gives the same error to a statement that is too slow, to one that spent its time behind several locks,
 * and to one that an operator cancelled. Only the first is not worth repeating. To tell them apart, this looks at
 * what a long statement is doing while it runs. A quick statement costs no round trip.
 */
export function watchStatements(session: Session, heartbeat: Heartbeat): StatementWatch {
  const timeoutMs = session.statementTimeoutMs;
  if (timeoutMs === 0) return { over: (answer) => answer, end() {} };
  const lookEveryMs = timeoutMs / LOOKS_PER_TIMEOUT;
  const begin = (): { since: number; working: number; heldUp: number } => ({
    since: performance.now(),
    working: 0,
    heldUp: 0,
  });
  let unanswered = 0;
  /** Statements that were sent together run one after another, and each has the whole timeout. */
  let current = begin();

  const timer = setInterval(() => {
    const seen = current;
    const ranMs = performance.now() - seen.since;
    if (unanswered === 0 || ranMs < lookEveryMs / 2) return;
    if (ranMs > timeoutMs + OVERDUE_MS) session.connection.stream.destroy(new Error("an answer is overdue"));
    else
      heartbeat.isHeldUp(session.backendPid).then(
        (held) => seen[held ? "heldUp" : "working"]++,
        // With no word from Postgres there is nothing to hold against the statement.
        () => seen.heldUp++,
      );
  }, lookEveryMs);

  function isTooSlow(error: unknown): boolean {
    const timedOut = performance.now() - current.since > timeoutMs - lookEveryMs;
    const cancelled = error instanceof DatabaseUnavailable && error.code === CANCELLED;
    return cancelled && timedOut && current.working > current.heldUp;
  }

  return {
    async over(answer) {
      if (unanswered++ === 0) current = begin();
      try {
        return await answer;
      } catch (error) {
        throw isTooSlow(error) ? new StatementTooSlow(timeoutMs) : error;
      } finally {
        unanswered--;
        current = begin();
      }
    },
    end: () => clearInterval(timer),
  };
}
