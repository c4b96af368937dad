import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { prepareRedis } from "@penstock/local-stack/servers";
import { until } from "@penstock/testkit/until";
import { Redis } from "ioredis";
import { issueCertificates, startChanged } from "./tls-servers.ts";

const PASSWORD = "of@the+servers";
const SENTINEL_PASSWORD = "of-the-sentinels";
const NAME = "shop";

/** A primary, a replica and three Sentinels. All take only TLS and a password, and call each other `localhost`. */
export async function startSentinels() {
  const folder = await mkdtemp(join(tmpdir(), "penstock-sentinels-"));
  await issueCertificates(folder);
  const ca = join(folder, "ca.crt");

  async function start(password, lines, flags = []) {
    const server = await startChanged(prepareRedis, async (command) => {
      const port = /^port (\d+)/m.exec(command.input)[1];
      // Sentinels write to their own files and to the servers'.
      const file = join(folder, `${port}.conf`);
      const config = `
        bind 127.0.0.1\nport 0\ntls-port ${port}\nrequirepass ${password}
        tls-cert-file ${folder}/server.crt\ntls-key-file ${folder}/server.key\ntls-ca-cert-file ${ca}
        tls-auth-clients no\ntls-replication yes`;
      await writeFile(file, [config, ...lines, ""].join("\n"));
      return { ...command, args: [file, ...flags], input: "", readyLine: /Ready to accept|\+monitor/ };
    });
    const port = Number(new URL(server.url).port);
    const client = new Redis({ port, password, tls: { ca: await readFile(ca) } }).on("error", () => {});
    return { ...server, port, client };
  }

  const shared = [
    `masterauth ${PASSWORD}`,
    "replica-announce-ip localhost",
    "repl-diskless-sync-delay 0",
    'save ""',
  ];
  const primary = await start(PASSWORD, shared);
  const replica = await start(PASSWORD, [...shared, `replicaof localhost ${primary.port}`]);
  await until("the replica", async () => (await primary.client.info("replication")).includes("state=online"));
  const watching = [
    "resolve-hostnames yes",
    "announce-hostnames yes",
    "announce-ip localhost",
    `monitor ${NAME} localhost ${primary.port} 2`,
    `auth-pass ${NAME} ${PASSWORD}`,
    `down-after-milliseconds ${NAME} 1500`,
    `failover-timeout ${NAME} 3000`,
  ].map((line) => `sentinel ${line}`);
  const sentinels = [];
  while (sentinels.length < 3) sentinels.push(await start(SENTINEL_PASSWORD, watching, ["--sentinel"]));

  const hosts = sentinels.map(({ port }) => `localhost:${port}`);
  return {
    url: `rediss+sentinel://:${encodeURIComponent(PASSWORD)}@${hosts}/${NAME}/3?sentinelPassword=${SENTINEL_PASSWORD}`,
    ca,
    primary,
    replica,
    sentinels,
    async untilAcquainted() {
      for (const { client } of sentinels)
        await until("the Sentinels to meet", async () =>
          (await client.info()).includes("slaves=1,sentinels=3"),
        );
    },
    async stop() {
      const all = [primary, replica, ...sentinels];
      for (const { client } of all) client.disconnect();
      await Promise.all(all.map((server) => server.stop()));
      await rm(folder, { recursive: true });
    },
  };
}
