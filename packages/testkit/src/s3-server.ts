import { execFile } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { ensureProgram, freePort, LOOPBACK } from "@penstock/local-stack/servers";
import { startTestServer, type TestServer } from "./test-server.ts";

const BUCKET = "penstock";
const USER = "penstock";

export interface TestS3 extends TestServer {
  /** The variables that point an AWS client at this server. */
  env: Record<string, string>;
}

/** MinIO on loopback, with one empty bucket that `url` names. */
export async function startS3(): Promise<TestS3> {
  const env: Record<string, string> = {};
  const server = await startTestServer(async ({ dir, port, password }, machine) => {
    const path = await ensureProgram(
      {
        title: "MinIO",
        commands: ["minio"],
        accepts: (version) => version.includes("minio"),
        packages: { conda: "minio-server", brew: "minio" },
      },
      machine,
    );
    const address = `${LOOPBACK}:${port}`;
    Object.assign(env, {
      AWS_ENDPOINT_URL: `http://${address}`,
      AWS_REGION: "us-east-1",
      AWS_ACCESS_KEY_ID: USER,
      AWS_SECRET_ACCESS_KEY: password,
    });
    // To MinIO, a folder at the top of its drive is a bucket.
    await mkdir(join(dir, "drive", BUCKET), { recursive: true });
    const settings = {
      HOME: dir,
      MINIO_ROOT_USER: USER,
      MINIO_ROOT_PASSWORD: password,
      MINIO_BROWSER: "off",
      MINIO_UPDATE: "off",
      MINIO_CALLHOME_ENABLE: "off",
    };
    return {
      url: `s3://${BUCKET}`,
      start: (launch) =>
        launch({
          name: "minio",
          path,
          args: ["server", "--address", address, join(dir, "drive")],
          options: { env: settings },
          readyLine: /API: http/,
        }),
    };
  });
  return { ...server, env };
}

const SEAWEEDFS_PARTS = ["master", "volume", "filer", "s3"];

/** SeaweedFS on loopback, with one empty bucket. It keeps real folders, so it lists and reads unlike Amazon S3. */
export async function startSeaweedFs(): Promise<TestS3> {
  const env: Record<string, string> = {};
  const server = await startTestServer(async ({ dir, password }, machine) => {
    const path = await ensureProgram(
      {
        title: "SeaweedFS",
        commands: ["weed"],
        versionArgument: "version",
        accepts: (version) => version.includes("version"),
        packages: { conda: "seaweedfs", brew: "seaweedfs" },
      },
      machine,
    );
    const ports: Record<string, number> = {};
    for (const part of SEAWEEDFS_PARTS) {
      for (const flag of [`${part}.port`, `${part}.port.grpc`]) ports[flag] = await freePort();
    }
    Object.assign(env, {
      AWS_ENDPOINT_URL: `http://${LOOPBACK}:${ports["s3.port"]}`,
      AWS_REGION: "us-east-1",
      AWS_ACCESS_KEY_ID: "penstock",
      AWS_SECRET_ACCESS_KEY: password,
    });
    await mkdir(dir, { recursive: true });
    const args = [
      ...["server", "-s3", `-dir=${dir}`, `-ip=${LOOPBACK}`, "-s3.port.iceberg=0", "-volume.max=0"],
      ...["-master.peers=none", "-master.volumeSizeLimitMB=64", "-master.telemetry=false"],
      ...["filer", "s3"].map((part) => `-${part}.localSocket=${join(dir, `${part}.sock`)}`),
      ...Object.entries(ports).map(([flag, port]) => `-${flag}=${port}`),
    ];
    const options = { cwd: dir, env: { ...env, HOME: dir } };
    return {
      url: `s3://${BUCKET}`,
      async start(launch) {
        await launch({ name: "seaweedfs", path, args, options, readyLine: /Start Seaweed S3 API Server/ });
        const master = `-master=${LOOPBACK}:${ports["master.port"]}.${ports["master.port.grpc"]}`;
        const shell = promisify(execFile)(path, ["shell", master], options);
        shell.child.stdin?.end(`s3.bucket.create -name ${BUCKET}\n`);
        await shell;
      },
    };
  });
  // An orderly shutdown takes SeaweedFS half a minute.
  return { ...server, env, stop: () => server.kill().then(server.stop) };
}
