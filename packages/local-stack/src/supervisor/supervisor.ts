import { stamped } from "../processes/process-stamp.ts";
import { StackError, type StackErrorCode } from "../stack-error.ts";
import type { StackInfo } from "../stack-info.ts";
import { type StackOptions, startControlled } from "./stack.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** What a background supervisor tells the command that started it. */
export type Report =
  | { type: "log"; message: string }
  | { type: "started" }
  | { type: "failed"; code: StackErrorCode; message: string };

/** Runs the stack until a signal or `stopStack`. The process is expected to end when this does. */
export function superviseStack(options: StackOptions & { onReady(info: StackInfo): void }): Promise<void> {
  return supervise(options, options.onReady);
}

/** The body of the process that `attachStack` spawns. It runs the stack until no command uses it. */
export async function superviseInBackground(bundleOf: StackOptions["bundleOf"]): Promise<void> {
  const dataDir = process.env.PENSTOCK_DATA;
  if (!process.send || !dataDir) throw new StackError("start_failed", "To run the stack, use: penstock up");
  // Sending fails once the command has ended, and then there is nobody to tell.
  const report = (message: Report): Promise<unknown> =>
    new Promise((resolve) => process.send?.(message, undefined, undefined, resolve));
  const hangUp = (): void => {
    if (process.connected) process.disconnect();
  };
  const starterDone = new Promise<void>((resolve) => {
    if (!process.connected) resolve();
    process.once("message", () => resolve()).once("disconnect", resolve);
  });
  // The command goes on when we disconnect, so we first let the control socket drop it from the users.
  starterDone.then(() => setImmediate(hangUp));
  const log = (message: string): unknown => report({ type: "log", message });
  try {
    await supervise(
      { dataDir, env: process.env, bundleOf, log },
      () => report({ type: "started" }),
      starterDone,
    );
  } catch (error) {
    const code = error instanceof StackError ? error.code : "start_failed";
    await report({ type: "failed", code, message: (error as Error).message });
  } finally {
    hangUp();
  }
}

async function supervise(
  options: StackOptions,
  onReady: (info: StackInfo) => void,
  starterDone?: Promise<void>,
): Promise<void> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    const stack = await startControlled(options, { stopping, supervisor: stamped(process.pid), starterDone });
    onReady(stack.info);
    await stack.stopped;
  } catch (error) {
    if (error !== stopping.signal.reason) throw error;
  } finally {
    stop();
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}
