import { fork } from "node:child_process";
import { once } from "node:events";
import { seconds } from "../measure.ts";
import { stopLater } from "../resources.ts";

/** Starts a peer's process, which stays warm as a worker does. The function that it gives times one task there. */
export function startPeer<Task>(entry: URL, env: NodeJS.ProcessEnv = {}): (task: Task) => Promise<number> {
  const child = stopLater(fork(entry, { env: { ...process.env, ...env } }), (each) => each.kill());
  const ended = new AbortController();
  child.once("exit", () => ended.abort(new Error("a peer's process ended")));
  const ready = once(child, "message", ended);
  return async (task) => {
    await ready;
    child.send(task as object);
    const [time] = await once(child, "message", ended);
    return time;
  };
}

/** The other end of `startPeer`. */
export function servePeer<Task>(work: (task: Task) => Promise<unknown>): void {
  process.on("message", async (task: Task) => process.send?.(await seconds(() => work(task))));
  process.on("disconnect", () => process.exit());
  process.send?.("ready");
}
