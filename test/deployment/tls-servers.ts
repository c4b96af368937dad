import { chmod, chown, copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { preparePostgres, prepareRedis } from "@penstock/local-stack/servers";
import { startTestServer } from "@penstock/testkit/test-server";
import { findTool } from "@penstock/testkit/tools";
import { run } from "./manifests.ts";

export async function issueCertificates(cwd) {
  const openssl = await findTool({ program: "openssl", condaPackage: "openssl", versionArgument: "version" });
  const openSsl = (line) => run(openssl, line.split(" "), { cwd });
  const newKey = "req -newkey rsa:2048 -nodes -config extensions";
  const extensions = [
    "[req]\ndistinguished_name=req",
    "[ca]\nbasicConstraints=critical,CA:true\nkeyUsage=keyCertSign",
    "[server]\nsubjectAltName=DNS:localhost\n",
  ];
  await writeFile(join(cwd, "extensions"), extensions.join("\n"));
  await openSsl(`${newKey} -x509 -extensions ca -subj /CN=authority -keyout ca.key -out ca.crt`);
  await openSsl(`${newKey} -subj /CN=localhost -keyout server.key -out server.csr`);
  await openSsl(
    "x509 -req -in server.csr -CA ca.crt -CAkey ca.key -set_serial 1 -extfile extensions -extensions server -out server.crt",
  );
}

/** The server as the local stack runs it, with a change to its command. */
export function startChanged(prepare, change) {
  return startTestServer(async (settings, machine) => {
    const server = await prepare(settings, machine);
    return { ...server, start: (launch) => server.start(async (command) => launch(await change(command))) };
  });
}

/** Postgres and Redis that take only TLS, with a certificate for `localhost` from a private authority. */
export async function startTlsServers() {
  const folder = await mkdtemp(join(tmpdir(), "penstock-tls-"));
  const file = (name) => join(folder, name);
  await issueCertificates(folder);

  const postgres = await startChanged(preparePostgres, async (command) => {
    // Postgres may run as another user, and wants its key to itself.
    const { uid = -1, gid = -1 } = command.options;
    await copyFile(file("server.key"), file("postgres.key"));
    await writeFile(file("hba"), "hostssl all all all scram-sha-256\n");
    for (const name of [".", "postgres.key", "server.crt", "hba"]) await chown(file(name), uid, gid);
    await chmod(file("postgres.key"), 0o600);
    const files = { ssl_cert_file: "server.crt", ssl_key_file: "postgres.key", hba_file: "hba" };
    const flags = Object.entries(files).map(([setting, name]) => `--${setting}=${file(name)}`);
    return { ...command, args: [...command.args, "--ssl=on", ...flags] };
  });
  const redis = await startChanged(prepareRedis, (command) => ({
    ...command,
    input: [
      command.input.replace(/^port /m, "port 0\ntls-port "),
      `tls-cert-file ${file("server.crt")}`,
      `tls-key-file ${file("server.key")}`,
      "tls-auth-clients no\n",
    ].join("\n"),
  }));

  const byName = (url) => url.replace("@127.0.0.1:", "@localhost:");
  return {
    ca: file("ca.crt"),
    databaseUrl: byName(postgres.url),
    redisUrl: byName(redis.url).replace("redis:", "rediss:"),
    async stop() {
      await Promise.all([postgres.stop(), redis.stop()]);
      await rm(folder, { recursive: true });
    },
  };
}
