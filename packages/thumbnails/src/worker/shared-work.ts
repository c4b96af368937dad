import { once } from "node:events";
import type { ImageAttempt } from "./attempt.ts";

type ShareWork<T> = (key: string, attempt: ImageAttempt, work: () => Promise<T>) => Promise<T>;

/** Wraps an attempt's wait for another's result. */
type Follow = <T>(attempt: ImageAttempt, result: Promise<T>) => Promise<T>;

/**
 * When attempts that overlap ask for the same work, the first does it and the others get its result. That lasts
 * until the first attempt's end is recorded; from then on the database has the result.
 */
export function sharedWork<T>(follow: Follow = (_, result) => result): ShareWork<T> {
  const inFlight = new Map<string, Promise<T>>();
  return async (key, attempt, work) => {
    const { signal, ended } = attempt;
    const theirs = inFlight.get(key);
    if (theirs) {
      signal.throwIfAborted();
      const aborted = once(signal, "abort").then(() => undefined);
      const result = await follow(attempt, Promise.race([theirs, aborted])).catch(() => undefined);
      signal.throwIfAborted();
      // Their attempt may have been cancelled, which says nothing about this one.
      return result ?? work();
    }
    const ours = work();
    inFlight.set(key, ours);
    void ended.then(() => inFlight.delete(key));
    return ours;
  };
}
