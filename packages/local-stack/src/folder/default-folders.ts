import { homedir } from "node:os";
import { join, resolve } from "node:path";

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

export function defaultDataDir(env: NodeJS.ProcessEnv): string {
  if (env.PENSTOCK_DATA) return resolve(env.PENSTOCK_DATA);
  if (isRoot()) return "/var/lib/penstock";
  return userFolder(env.XDG_DATA_HOME, ".local/share", "Library/Application Support");
}

/** Where programs are installed. Root's cache is outside its home, since the Postgres user must run them. */
export function cacheDir(env: NodeJS.ProcessEnv): string {
  if (env.PENSTOCK_CACHE) return resolve(env.PENSTOCK_CACHE);
  if (isRoot()) return "/var/cache/penstock";
  return userFolder(env.XDG_CACHE_HOME, ".cache", "Library/Caches");
}

function userFolder(chosen: string | undefined, onLinux: string, onMac: string): string {
  return join(chosen || join(homedir(), process.platform === "darwin" ? onMac : onLinux), "penstock");
}
