import { preparePostgres, prepareRedis } from "@penstock/local-stack/servers";
import { startTestServer, type TestServer } from "./test-server.ts";

export type { TestServer };

interface PostgresOptions {
  /** Settings of the server, which replace those of the local stack. */
  settings?: Record<string, string | number>;
  onLine?(line: string): void;
}

/** A private Postgres, for a test that stops or reconfigures it. `createDatabase` is quicker for all others. */
export function startPostgres({ settings, onLine }: PostgresOptions = {}): Promise<TestServer> {
  // Syncing guards against a crash of the machine. A killed server loses nothing without it.
  const flags = Object.entries({ fsync: "off", ...settings }).map(([name, value]) => `--${name}=${value}`);
  return startTestServer(async (serverSettings, machine) => {
    const { url, start } = await preparePostgres(serverSettings, machine);
    return {
      url,
      start: (launch) => start((command) => launch({ ...command, args: [...command.args, ...flags] })),
    };
  }, onLine);
}

export function startRedis(): Promise<TestServer> {
  return startTestServer(prepareRedis);
}
