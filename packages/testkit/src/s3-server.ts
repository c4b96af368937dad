import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { ensureProgram, LOOPBACK } from "@penstock/local-stack/servers";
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
