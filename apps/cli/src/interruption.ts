import { setMaxListeners } from "node:events";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** One Ctrl-C can arrive several times: from the terminal, and passed on by npx and by pnpm. */
const ECHO_MS = 1000;

const controller = new AbortController();
setMaxListeners(0, controller.signal);

/** Aborted by the first signal, whose name is the reason. */
export const interruption: AbortSignal = controller.signal;

/** The first signal lets the command tidy up. A later one ends it at once. */
export function catchSignals(): void {
  let first: number | undefined;
  for (const name of SIGNALS) {
    process.on(name, () => {
      first ??= Date.now();
      if (Date.now() - first > ECHO_MS) dieOf(name);
      controller.abort(name);
    });
  }
}

/** Ends the process by the signal itself, since only then does a shell stop the loop that ran the command. */
export function dieOf(signal: NodeJS.Signals): void {
  process.removeAllListeners(signal).kill(process.pid, signal);
}

/** Stops waiting for `work` at an interruption. For work that cannot be aborted, and is safe to abandon. */
export function unlessInterrupted<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    interruption.throwIfAborted();
    interruption.addEventListener("abort", () => reject(interruption.reason), { once: true });
    work.then(resolve, reject);
  });
}
