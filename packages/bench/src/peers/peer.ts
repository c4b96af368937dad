import { fork } from "node:child_process";
import { once } from "node:events";
import { seconds } from "../measure.ts";

interface Peer<Task> {
  /** Resolves to the seconds that the task took. */
  run(task: Task): Promise<number>;
  stop(): void;
}

/** A peer has a process of its own, warm between runs as Penstock's workers are. */
export function startPeer<Task>(entry: URL, env: NodeJS.ProcessEnv = {}): Peer<Task> {
  const child = fork(entry, { env: { ...process.env, ...env } });
  const ended = new AbortController();
  child.once("exit", () => ended.abort(new Error("a peer's process ended")));
  const ready = once(child, "message", ended);
  return {
    async run(task) {
      await ready;
      child.send(task as object);
      const [time] = await once(child, "message", ended);
      return time;
    },
    stop: () => child.kill(),
  };
}

/** The other end of `startPeer`. */
export function servePeer<Task>(work: (task: Task) => Promise<unknown>): void {
  process.on("message", async (task: Task) => process.send?.(await seconds(() => work(task))));
  process.on("disconnect", () => process.exit());
  process.send?.("ready");
}
