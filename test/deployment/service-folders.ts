import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT, run } from "./manifests.ts";

/** The folders that the Dockerfile copies into its images, outside the checkout, and processes run from them. */
export async function assembleServices() {
  const out = await mkdtemp(join(tmpdir(), "penstock-services-"));
  await run(process.execPath, [join(ROOT, "scripts/assemble.mjs"), out]);
  const dockerfile = await readFile(join(ROOT, "infra/Dockerfile"), "utf8");
  const [, ...serviceArgs] = JSON.parse(/^CMD (.*)$/m.exec(dockerfile)[1]);
  const replicas = [];

  return {
    folder: (name) => join(out, name),

    /** Runs a container's `node …` command to its end. */
    exec: (name, [, ...args], env = {}) => run(process.execPath, args, { cwd: join(out, name), env }),

    /** Starts the image's command with these variables alone, on free loopback ports. */
    async start(name, env) {
      const child = spawn(process.execPath, serviceArgs, {
        cwd: join(out, name),
        env: { ...env, PENSTOCK_PORT: "0", AWS_EC2_METADATA_DISABLED: "true" },
        stdio: ["ignore", "pipe", "pipe", "ipc"],
        // Linux shares the cores among sessions, so in ours the replicas would starve beside other tests' stacks.
        detached: true,
      });
      const ended = once(child, "close").then(([code, signal]) => code ?? signal);
      const replica = {
        name,
        log: "",
        /** Resolves to the exit status. */
        stop(signal = "SIGTERM") {
          child.kill(signal);
          return ended;
        },
      };
      replicas.push(replica);
      for (const output of [child.stdout, child.stderr]) {
        output.on("data", (text) => {
          replica.log += text;
        });
      }
      const [addresses] = await Promise.race([once(child, "message"), ended.then(() => [])]);
      if (!addresses) throw new Error(`${name} did not start:\n${replica.log}`);
      return Object.assign(replica, addresses);
    },

    async remove() {
      await Promise.all(replicas.map((replica) => replica.stop("SIGKILL")));
      await rm(out, { recursive: true });
    },
  };
}

export type Services = Awaited<ReturnType<typeof assembleServices>>;
export type Replica = Awaited<ReturnType<Services["start"]>>;

export async function readiness(replica) {
  return (await fetch(`${replica.opsUrl}/readyz`)).json();
}
