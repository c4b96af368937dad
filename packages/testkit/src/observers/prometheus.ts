import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { LOOPBACK } from "@penstock/local-stack/servers";
import { startTestServer, type TestServer } from "../test-server.ts";
import { findTool } from "../tools.ts";

const run = promisify(execFile);

/**
 * From PATH, else out of Debian's package, since conda-forge's Prometheus comes without it. The package
 * is only unpacked: installing it would start a server.
 */
export async function findPromtool(): Promise<string> {
  if (await run("promtool", ["--version"]).catch(() => false)) return "promtool";
  const kept = fileURLToPath(new URL("../../node_modules/.promtool", import.meta.url));
  if (existsSync(kept)) return kept;

  const cwd = await mkdtemp(`${kept}-`);
  const unpack = (): Promise<unknown> =>
    run("sh", ["-c", "(apt-get download promtool || apt-get download prometheus) && dpkg-deb -x *.deb ."], {
      cwd,
    });
  try {
    await unpack().catch(() => run("apt-get", ["update"]).then(unpack));
    await rename(join(cwd, "usr/bin/promtool"), kept);
    return kept;
  } catch (cause) {
    throw new Error("promtool is not on PATH, and could not be had from apt.", { cause });
  } finally {
    await rm(cwd, { recursive: true });
  }
}

interface Series {
  metric: Record<string, string>;
  value: [at: number, value: string];
}

export interface Prometheus extends TestServer {
  query(expression: string): Promise<Series[]>;
}

/** Prometheus on loopback. `config` is the content of its file. */
export async function startPrometheus(config: object): Promise<Prometheus> {
  const path = await findTool({ program: "prometheus", condaPackage: "prometheus" });
  const server = await startTestServer(async ({ dir, port }) => {
    await writeFile(`${dir}.yml`, JSON.stringify(config));
    const address = `${LOOPBACK}:${port}`;
    const args = [
      `--config.file=${dir}.yml`,
      `--storage.tsdb.path=${dir}`,
      `--web.listen-address=${address}`,
    ];
    return {
      url: `http://${address}`,
      start: (launch) =>
        launch({ name: "prometheus", path, args, options: {}, readyLine: /ready to receive web requests/ }),
    };
  });
  return {
    ...server,
    async query(query) {
      const response = await fetch(`${server.url}/api/v1/query?${new URLSearchParams({ query })}`);
      const { data, error } = (await response.json()) as { data?: { result: Series[] }; error?: string };
      if (!data) throw new Error(`${query}: ${error}`);
      return data.result;
    },
  };
}
