// The processes of a stack are kept on file, so that the next start can end those of a killed supervisor.
import { statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { hasCode } from "../error-codes.ts";
import type { DataFolder } from "../folder/data-folder.ts";
import type { Log } from "./child.ts";
import { BRIEF_STOP_MS, SERVER_STOP_MS } from "./deadlines.ts";
import { isRunning, type StampedProcess, stamped, waitForEnd } from "./process-stamp.ts";
import type { Role } from "./watchdog.ts";

interface ProcessList {
  /** Identifies the folder on its disk, so that a start from a copy of the folder leaves these processes alone. */
  folderId: string;
  processes: (StampedProcess & { role: Role })[];
}

export function recordProcesses(folder: DataFolder, watched: ReadonlyMap<number, Role>, log: Log): void {
  try {
    const processes = [...watched].map(([pid, role]) => ({ ...stamped(pid), role }));
    const list: ProcessList = { folderId: idOf(folder), processes };
    writeFileSync(folder.processes, JSON.stringify(list), { mode: 0o600 });
  } catch (error) {
    log(`The list of processes cannot be written: ${(error as Error).message}`);
  }
}

export async function endLeftovers(folder: DataFolder, log: Log): Promise<void> {
  const list = await readFile(folder.processes, "utf8")
    .then((text): ProcessList => JSON.parse(text))
    .catch(() => undefined);
  const left = list?.folderId === idOf(folder) ? list.processes.filter(isRunning) : [];
  if (left.length === 0) return;
  log("Ending the processes that the last run left.");
  const withRole = (role: Role): StampedProcess[] => left.filter((each) => each.role === role);
  await Promise.all(withRole("service").map((each) => end(each, "SIGTERM", BRIEF_STOP_MS)));
  await Promise.all(withRole("server").map((each) => end(each, "SIGINT", SERVER_STOP_MS)));
}

async function end(target: StampedProcess, signal: NodeJS.Signals, deadlineMs: number): Promise<void> {
  for (const each of [signal, "SIGKILL"]) {
    if (!isRunning(target)) return;
    try {
      process.kill(target.pid, each);
      process.kill(target.pid, "SIGCONT");
    } catch (error) {
      if (!hasCode(error, "ESRCH")) throw error;
    }
    await waitForEnd(target, deadlineMs);
  }
}

function idOf(folder: DataFolder): string {
  const { dev, ino } = statSync(folder.run, { bigint: true });
  return `${dev}:${ino}`;
}
