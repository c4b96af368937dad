import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** The kernel reuses pids, so `stamp` adds the process's start time. It is undefined if the process has ended. */
export interface StampedProcess {
  pid: number;
  stamp: string | undefined;
}

export function stamped(pid: number): StampedProcess {
  try {
    const [state, stamp] = process.platform === "linux" ? askProc(pid) : askPs(pid);
    return { pid, stamp: state?.startsWith("Z") ? undefined : stamp };
  } catch {
    return { pid, stamp: undefined };
  }
}

export function isRunning({ pid, stamp }: StampedProcess): boolean {
  return stamp !== undefined && stamped(pid).stamp === stamp;
}

/** Polls, since Node reports the end of its own children only. */
export async function waitForEnd(target: StampedProcess, deadlineMs: number): Promise<void> {
  const giveUpAt = Date.now() + deadlineMs;
  while (isRunning(target) && Date.now() < giveUpAt) await sleep(10);
}

function askProc(pid: number): [state: string | undefined, stamp: string] {
  const status = readFileSync(`/proc/${pid}/stat`, "utf8");
  // The name before these fields may hold spaces and brackets.
  const fields = status.slice(status.lastIndexOf(")") + 2).split(" ");
  const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim();
  return [fields[0], `${boot} ${fields[19]}`];
}

function askPs(pid: number): [state: string | undefined, stamp: string] {
  const args = ["-o", "state=", "-o", "lstart=", "-p", String(pid)];
  const line = execFileSync("/bin/ps", args, { encoding: "utf8", env: { LC_ALL: "C", TZ: "UTC" } });
  const [state, ...started] = line.trim().split(/\s+/);
  return [state, started.join(" ")];
}
