import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { chmod, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { commandsIn, LOOPBACK, pathFolders } from "@penstock/local-stack/servers";
import { startTestServer, type TestServer } from "../test-server.ts";

const run = promisify(execFile);
const UNPACKED = fileURLToPath(new URL("../../node_modules/.pgbouncer", import.meta.url));

/** Unpacks Debian's package, and those that it needs and this machine lacks. Installing it would start a server. */
const UNPACK = `
  apt-get download pgbouncer $(apt-get -s install --no-install-recommends pgbouncer | awk '/^Inst lib/ { print $2 }') &&
  for package in *.deb; do dpkg-deb -x "$package" . || exit; done`;

/** From PATH, else from apt: conda-forge has none. */
async function findPgBouncer(): Promise<{ path: string; env: NodeJS.ProcessEnv }> {
  const [installed] = commandsIn([...pathFolders(process.env), "/usr/sbin"], ["pgbouncer"]);
  if (installed) return { path: installed, env: {} };
  if (!existsSync(UNPACKED)) {
    const cwd = await mkdtemp(`${UNPACKED}-`);
    const unpack = (): Promise<unknown> => run("sh", ["-c", UNPACK], { cwd });
    try {
      await unpack().catch(() => run("apt-get", ["update"]).then(unpack));
      await rename(cwd, UNPACKED);
    } catch (cause) {
      await rm(cwd, { recursive: true });
      throw new Error("pgbouncer is not on PATH, and could not be had from apt.", { cause });
    }
  }
  const libraries = readdirSync(UNPACKED, { recursive: true, encoding: "utf8" })
    .filter((file) => file.includes(".so."))
    .map((file) => dirname(join(UNPACKED, file)));
  return { path: join(UNPACKED, "usr/sbin/pgbouncer"), env: { LD_LIBRARY_PATH: libraries.join(":") } };
}

/** PgBouncer in front of that Postgres. Besides its address and its user, it has its own defaults and `settings`. */
export async function startPgBouncer(
  postgresUrl: string,
  settings: Record<string, string | number> = {},
): Promise<TestServer> {
  const { path, env } = await findPgBouncer();
  return startTestServer(async ({ dir, port }) => {
    const url = new URL(postgresUrl);
    const own = { listen_addr: LOOPBACK, listen_port: port, unix_socket_dir: "", auth_file: `${dir}.users` };
    const lines = Object.entries({ ...own, ...settings }).map(([name, value]) => `${name} = ${value}`);
    const target = `* = host=${url.hostname} port=${url.port}`;
    await writeFile(`${dir}.ini`, ["[databases]", target, "[pgbouncer]", ...lines, ""].join("\n"));
    await writeFile(`${dir}.users`, `"${url.username}" "${url.password}"\n`);
    // It refuses to run as root, and the user that it becomes must reach these files.
    const asUser = process.getuid?.() === 0 ? ["--user=nobody"] : [];
    if (asUser.length > 0) await chmod(dirname(dir), 0o711);
    url.port = String(port);
    const args = [...asUser, `${dir}.ini`];
    return {
      url: url.href,
      start: (launch) => launch({ name: "pgbouncer", path, args, options: { env }, readyLine: /process up/ }),
    };
  });
}
