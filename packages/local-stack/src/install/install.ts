import { randomBytes } from "node:crypto";
import { chmod, mkdir, readdir, rm, symlink } from "node:fs/promises";
import { basename, join } from "node:path";
import { cacheDir, isRoot } from "../folder/default-folders.ts";
import { closed, type Lock, takeLock } from "../folder/lock.ts";
import { type Log, requireSuccess, spawnChild } from "../processes/child.ts";
import { StackError } from "../stack-error.ts";
import { commandsIn, findProgram, HOMEBREW_PREFIXES, type Program, pathFolders } from "./program.ts";

export interface Machine {
  env: NodeJS.ProcessEnv;
  log: Log;
}

interface Installer {
  source: string;
  install(): Promise<void>;
}

/** The path of the program, which is installed first if the machine lacks it. */
export async function ensureProgram(program: Program, { env, log }: Machine): Promise<string> {
  const cache = cacheDir(env);
  const home = join(cache, program.packages.conda.replace(/[^a-z0-9]+/g, "-"));
  const homebrew = HOMEBREW_PREFIXES.map((prefix) => join(prefix, "bin"));
  const find = (): Promise<string | undefined> =>
    findProgram(program, [
      ...pathFolders(env),
      ...(program.folders?.() ?? []),
      ...homebrew,
      join(home, "bin"),
    ]);

  const present = await find();
  if (present) return present;
  const installer = chooseInstaller(program, home, env);
  if (!installer) throw missing(program, "is not installed.");
  const lock = await lockCache(cache);
  try {
    const justInstalled = await find();
    if (justInstalled) return justInstalled;
    log(`${program.title} is not on this machine. Installing it ${installer.source}.`);
    await installer.install().catch((error: Error) => {
      throw missing(program, `could not be installed: ${error.message}`);
    });
  } finally {
    await lock.release();
  }
  const installed = await find();
  if (!installed)
    throw missing(program, `was installed ${installer.source}, but is too old or cannot be run.`);
  return installed;
}

function chooseInstaller(program: Program, home: string, env: NodeJS.ProcessEnv): Installer | undefined {
  const onPath = (command: string): string[] => commandsIn(pathFolders(env), [command]);
  // Whatever the caller's umask, the Postgres user must be able to read what root installs.
  const run = (command: string, ...args: string[]): Promise<void> =>
    requireSuccess(
      spawnChild("/bin/sh", ["-c", 'umask 022 && exec "$@"', "sh", command, ...args], {
        env: { ...env, DEBIAN_FRONTEND: "noninteractive" },
      }),
      basename(command),
    );
  const { packages } = program;

  const [conda] = ["micromamba", "mamba", "conda"].flatMap(onPath);
  if (conda) {
    const create = (prefix: string): Promise<void> =>
      run(conda, "create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", packages.conda);
    return { source: `from conda-forge into ${home}`, install: () => createAndLink(home, create) };
  }
  const [apt] = onPath("apt-get");
  const debianName = packages.apt;
  if (apt && debianName && isRoot()) {
    const install = async (): Promise<void> => {
      await run(apt, "update");
      await run(apt, "install", "-y", "--no-install-recommends", debianName);
    };
    return { source: "with apt", install };
  }
  const [brew] = onPath("brew");
  const formula = packages.brew;
  if (brew && formula && !isRoot())
    return { source: "with Homebrew", install: () => run(brew, "install", formula) };
  return undefined;
}

/** A conda prefix cannot be moved, so it is built under a name of its own and then linked as `home`. */
async function createAndLink(home: string, create: (prefix: string) => Promise<void>): Promise<void> {
  const [cache, name] = [join(home, ".."), basename(home)];
  for (const entry of await readdir(cache)) {
    if (entry.split(".")[0] === name)
      await rm(join(cache, entry), { recursive: true, force: true, maxRetries: 3 });
  }
  const prefix = `${home}.${randomBytes(4).toString("hex")}`;
  await create(prefix);
  await symlink(basename(prefix), home);
}

async function lockCache(cache: string): Promise<Lock> {
  if (await mkdir(cache, { recursive: true })) await chmod(cache, 0o755);
  for (;;) {
    const taken = await takeLock(join(cache, "lock"), (socket) => socket.resume());
    if ("lock" in taken) return taken.lock;
    await closed(taken.owner);
  }
}

function missing({ title, packages }: Program, problem: string): StackError {
  const [tool, name] =
    process.platform === "darwin" ? ["brew install", packages.brew] : ["sudo apt-get install", packages.apt];
  const remedy = name ? `Run: ${tool} ${name}` : "Put it, or micromamba, on PATH.";
  return new StackError("program_missing", `${title} ${problem}\n${remedy}`);
}
