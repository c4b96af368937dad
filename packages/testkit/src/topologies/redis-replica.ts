import { prepareRedis } from "@penstock/local-stack/servers";
import { Redis } from "ioredis";
import { startTestServer, type TestServer } from "../test-server.ts";
import { until } from "../until.ts";

/** Sends one command over a connection of its own. */
export async function askRedis(url: string, command: string, ...args: string[]): Promise<unknown> {
  const redis = new Redis(url).on("error", () => {});
  return redis.call(command, ...args).finally(() => redis.disconnect());
}

/** Makes one server the replica of another that has the same password, and resolves once it has the data. */
export async function replicate(replicaUrl: string, primaryUrl: string): Promise<void> {
  const { hostname, port, password } = new URL(primaryUrl);
  await askRedis(primaryUrl, "CONFIG", "SET", "repl-diskless-sync-delay", "0");
  await askRedis(replicaUrl, "CONFIG", "SET", "masterauth", password);
  await askRedis(replicaUrl, "REPLICAOF", hostname, port);
  await until("the replica to catch up", async () =>
    String(await askRedis(replicaUrl, "INFO", "replication")).includes("master_link_status:up"),
  );
}

/** A replica of that Redis, with the same password. */
export async function startReplica(primaryUrl: string): Promise<TestServer> {
  const { password } = new URL(primaryUrl);
  const replica = await startTestServer((settings, machine) =>
    prepareRedis({ ...settings, password }, machine),
  );
  await replicate(replica.url, primaryUrl);
  return replica;
}

/** The replica stops following. What its primary takes from now on is lost once that becomes a replica in turn. */
export async function promote(replicaUrl: string): Promise<void> {
  await askRedis(replicaUrl, "REPLICAOF", "NO", "ONE");
}
