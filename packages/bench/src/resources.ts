// What a scenario starts here is stopped when the scenario ends, even if it fails.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ImageHost, startImageHost } from "@penstock/testkit/image-host";
import { type System, type SystemOptions, startSystem } from "@penstock/testkit/system";

const cleanUps: (() => unknown)[] = [];

export function stopLater<T>(resource: T, stop: (resource: T) => unknown): T {
  cleanUps.push(() => stop(resource));
  return resource;
}

/** Runs `work`, and then stops whatever it has started, newest first. */
export async function stoppingAfter<T>(work: () => Promise<T>): Promise<T> {
  const earlier = cleanUps.length;
  try {
    return await work();
  } finally {
    while (cleanUps.length > earlier) await cleanUps.pop()?.();
  }
}

export async function newStack(options?: SystemOptions): Promise<System> {
  return stopLater(await startSystem(options), (system) => system.stop());
}

export async function newImageHost(): Promise<ImageHost> {
  return stopLater(await startImageHost(), (host) => host.stop());
}

export async function newFolder(): Promise<string> {
  return stopLater(await mkdtemp(join(tmpdir(), "penstock-bench-")), (path) => rm(path, { recursive: true }));
}
