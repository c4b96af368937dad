import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

/** Starts one service from the built apps in `tree`, with these variables alone. */
export function spawnReplica(tree, name, env) {
  const child = spawn(process.execPath, [join(tree, "apps", name, "dist/main.js")], {
    env: { ...env, PENSTOCK_PORT: "0" },
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  const ended = once(child, "close").then(([code, signal]) => code ?? signal);
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      printed[stream] += text;
    });
  }
  const log = () => `${printed.stdout}\n${printed.stderr}`;

  const replica = {
    name,
    tree,
    /** The API's address, once an ingest replica is ready. */
    url: undefined,
    ready: Promise.race([once(child, "message"), ended.then(() => [])]).then(([addresses]) => {
      if (!addresses) throw new Error(`${name} did not start:\n${log()}`);
      replica.url = addresses.url;
    }),
    log,
    /** The log's errors, and any line that did not come from the logger, such as a crash's stack. */
    errors: () =>
      log()
        .split("\n")
        .filter((line) => line !== "" && !/^\{"level":"(debug|info|warn)"/.test(line)),
    /** Resolves to the exit status. */
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return ended;
    },
  };
  return replica;
}
