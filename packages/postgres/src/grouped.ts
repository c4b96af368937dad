import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { DatabaseUnavailable } from "./errors.ts";

/** A larger group saves little more, and leaves the worker idle while Postgres writes it. */
const MAX_GROUP = 128;
const OUTAGE_RETRY_MS = 250;

interface Member<Input, Output> {
  input: Input;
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

/**
 * Turns a statement over many inputs into a function of one input. Calls that are made while a statement is in
 * flight share the next one. `write` gives one output per input, in order, and is repeated through outages.
 */
export function grouped<Input, Output>(
  write: (inputs: Input[]) => Promise<Output[]>,
): (input: Input) => Promise<Output> {
  const waiting: Member<Input, Output>[] = [];
  let draining = false;

  async function writeGroup(group: Member<Input, Output>[]): Promise<void> {
    try {
      const outputs = await throughOutage(() => write(group.map((member) => member.input)));
      for (const [index, member] of group.entries()) member.resolve(outputs[index] as Output);
    } catch (error) {
      // The members are written again one by one, so that a bad value fails only the call that brought it.
      if (group.length === 1) group[0]?.reject(error);
      else for (const member of group) await writeGroup([member]);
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
      waiting.push({ input, resolve, reject });
      if (!draining) void drain();
    });
}
