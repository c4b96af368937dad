import { CommanderError } from "@commander-js/extra-typings";
import { EXIT, UsageError } from "./failures.ts";
import { catchSignals, dieOf, interruption } from "./interruption.ts";
import { flush, note, watchOutput } from "./terminal/output.ts";
import { printable } from "./terminal/text.ts";

const BUGS = [TypeError, ReferenceError, RangeError];

function explain(error: unknown): number {
  // Commander has printed its own message already.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.succeeded : EXIT.usage;
  const { message = String(error), stack = message } = error as Partial<Error>;
  note(`error: ${printable(BUGS.some((bug) => error instanceof bug) ? stack : message)}`);
  return error instanceof UsageError ? EXIT.usage : EXIT.couldNotRun;
}

/** Runs the command and ends the process, with `process.exitCode` unless the command throws. */
export async function runToExit(command: () => Promise<unknown>): Promise<void> {
  watchOutput();
  catchSignals();
  try {
    await command();
    await flush();
  } catch (error) {
    if (interruption.aborted) dieOf(interruption.reason);
    process.exitCode = explain(error);
    await flush().catch(() => undefined);
  }
  process.exit();
}
