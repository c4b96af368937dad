import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { ServiceName } from "@penstock/contracts";
import type { System } from "@penstock/testkit/system";

export async function peakDuring(work: Promise<unknown>, look: () => Promise<number>): Promise<number> {
  let peak = 0;
  const ended = work.then(() => true);
  do peak = Math.max(peak, await look());
  while (!(await Promise.race([ended, sleep(200, false)])));
  return peak;
}

export const residentMegabytes = (system: System, name: ServiceName) => async (): Promise<number> => {
  const pid = system.info.services.find((service) => service.name === name)?.pid;
  return Number((await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)])).stdout) / 1024;
};
