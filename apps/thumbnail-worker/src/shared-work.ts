import { once } from "node:events";
import type { RunningAttempt } from "@penstock/lifecycle";

type ShareWork<T> = (key: string, attempt: RunningAttempt, work: () => Promise<T>) => Promise<T>;

/**
 * Lets attempts that overlap do one piece of work between them. The result is shared until its
 * maker's attempt is on record; from then on the database has it.
 */
export function sharedWork<T>(): ShareWork<T> {
  const inFlight = new Map<string, Promise<T>>();
  return async (key, { signal, ended }, work) => {
    const theirs = inFlight.get(key);
    if (theirs) {
      signal.throwIfAborted();
      const result = await Promise.race([theirs, once(signal, "abort").then(() => undefined)]).catch(
        () => undefined,
      );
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
