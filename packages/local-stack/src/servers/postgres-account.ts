// Postgres refuses to run as root, so root runs it as an unprivileged user.
import { execFileSync, type SpawnOptions } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { chmod, lchown, open, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { isRoot } from "../folder/default-folders.ts";
import type { Account } from "../install/program.ts";

const NOBODY = 65534;

/** Undefined for an ordinary user, who runs Postgres as themselves. */
export function postgresAccount(dir: string): Account | undefined {
  if (!isRoot()) return undefined;
  const owner = existsSync(dir) ? statSync(dir) : undefined;
  if (owner && owner.uid !== 0) return { uid: owner.uid, gid: owner.gid };
  const id = (flag: string): number => Number(execFileSync("id", [flag, "postgres"], { stdio: "pipe" }));
  try {
    return { uid: id("-u"), gid: id("-g") };
  } catch {
    return { uid: NOBODY, gid: NOBODY };
  }
}

/** Makes the account the owner of `dir` and closes it to others. Root may have copied it from a backup. */
export async function giveToAccount(dir: string, account: Account | undefined): Promise<void> {
  await chmod(dir, 0o700);
  if (!account || (await stat(dir)).uid === account.uid) return;
  for (const entry of [...(await readdir(dir, { recursive: true })), "."]) {
    await lchown(join(dir, entry), account.uid, account.gid);
  }
}

/**
 * Gives `use` the path by which a child reaches `dir`, and the options to spawn that child with.
 * The account may be barred from a parent such as /root. On Linux the child therefore inherits the open
 * folder and goes through its descriptor, which needs no right on any parent.
 */
export async function withReachablePath(
  dir: string,
  account: Account | undefined,
  use: (path: string, options: SpawnOptions) => Promise<void>,
): Promise<void> {
  // The caller's PG* variables are left out, since they are meant for some other database.
  const env = { PATH: "/usr/bin:/bin", LC_ALL: "C", TZ: "UTC" };
  const options = { cwd: "/", env, ...account };
  if (!account || process.platform !== "linux") return use(dir, options);
  const folder = await open(dir, "r");
  try {
    await use("/proc/self/fd/3", { ...options, stdio: ["ignore", "pipe", "pipe", folder.fd] });
  } finally {
    await folder.close();
  }
}
