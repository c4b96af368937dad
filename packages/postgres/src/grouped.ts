import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { DatabaseUnavailable, StatementTooSlow } from "./errors.ts";

/** A larger group saves little more, and leaves the worker idle while Postgres writes it. */
const MAX_GROUP = 128;
const OUTAGE_RETRY_MS = 250;
/** A write may hold a paid answer, so one slow moment in Postgres must not lose it. */
const TIMEOUTS_ALONE = 3;

interface Member<Input, Output> {
  input: Input;
  /** How often it was too slow in a statement of its own. */
  timeouts: number;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

/** Repeats `work` for as long as Postgres is away, so `work` must be safe to repeat. */
export async function throughOutage<T>(work: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof DatabaseUnavailable)) throw error;
      await sleep(OUTAGE_RETRY_MS);
    }
  }
}

/** For a write that a worker cannot do without: repeats it through outages, and also while it is too slow. */
export async function untilWritten<T>(
  work: () => Promise<T>,
  pauseMs: number,
  onTooSlow: (error: StatementTooSlow) => void,
): Promise<T> {
  for (;;) {
    try {
      return await throughOutage(work);
    } catch (error) {
      if (!(error instanceof StatementTooSlow)) throw error;
      onTooSlow(error);
      await sleep(pauseMs);
    }
  }
}

/**
 * Turns a statement over many inputs into a function of one input. Calls that are made while a statement is in
 * flight share the next one. `write` gives one output per input, in order, and is repeated through outages.
 */
export function grouped<Input, Output>(
  write: (inputs: Input[]) => Promise<Output[]>,
): (input: Input) => Promise<Output> {
  const waiting: Member<Input, Output>[] = [];
  let draining = false;
  /** The line of members that are written one by one. New groups do not wait for it. */
  let singles = Promise.resolve();

  async function writeGroup(group: Member<Input, Output>[]): Promise<void> {
    try {
      const outputs = await throughOutage(() => write(group.map((member) => member.input)));
      for (const [index, member] of group.entries()) member.resolve(outputs[index] as Output);
    } catch (error) {
      // The members are written again one by one, so that a bad or slow value fails only the call that brought it.
      for (const member of group) {
        const again =
          group.length > 1 || (error instanceof StatementTooSlow && ++member.timeouts < TIMEOUTS_ALONE);
        if (again) singles = singles.then(() => writeGroup([member]));
        else member.reject(error);
      }
    }
  }

  async function drain(): Promise<void> {
    draining = true;
    await setImmediate();
    while (waiting.length > 0) await writeGroup(waiting.splice(0, MAX_GROUP));
    draining = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, timeouts: 0, resolve, reject });
      if (!draining) void drain();
    });
}
