import { preparePostgres, prepareRedis } from "@penstock/local-stack/servers";
import { startTestServer, type TestServer } from "./test-server.ts";

export type { TestServer };

export function startPostgres(): Promise<TestServer> {
  return startTestServer(preparePostgres);
}

export function startRedis(): Promise<TestServer> {
  return startTestServer(prepareRedis);
}
