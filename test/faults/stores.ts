import { readdir, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { GetObjectCommand, paginateListObjectsV2, S3Client } from "@aws-sdk/client-s3";
import { type FaultProxy, startFaultProxy } from "@penstock/testkit/fault-proxy";
import { startS3 } from "@penstock/testkit/s3-server";

export const TEMP_FOLDER = ".penstock-tmp";

/** An object store, read without Penstock's own code. */
export interface Store {
  env: Record<string, string>;
  /** Only S3 has one. */
  proxy?: FaultProxy;
  read(): Promise<Map<string, Uint8Array>>;
  stop(): Promise<void>;
}

export function folderStore(root: string): Store {
  return {
    env: { PENSTOCK_STORAGE_URL: pathToFileURL(root).href },
    async read() {
      const objects = new Map<string, Uint8Array>();
      for (const entry of await readdir(root, { recursive: true, withFileTypes: true })) {
        const key = relative(root, join(entry.parentPath, entry.name));
        if (entry.isFile() && !key.startsWith(TEMP_FOLDER)) objects.set(key, await readFile(join(root, key)));
      }
      return objects;
    },
    stop: async () => {},
  };
}

export async function s3Store(): Promise<Store> {
  const server = await startS3();
  const {
    AWS_ENDPOINT_URL = "",
    AWS_REGION,
    AWS_ACCESS_KEY_ID = "",
    AWS_SECRET_ACCESS_KEY = "",
  } = server.env;
  const proxy = await startFaultProxy(AWS_ENDPOINT_URL);
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  const client = new S3Client({
    endpoint: AWS_ENDPOINT_URL,
    region: AWS_REGION,
    forcePathStyle: true,
    credentials: { accessKeyId: AWS_ACCESS_KEY_ID, secretAccessKey: AWS_SECRET_ACCESS_KEY },
  });
  const Bucket = new URL(server.url).host;
  return {
    env: { ...server.env, AWS_ENDPOINT_URL: proxy.url, PENSTOCK_STORAGE_URL: server.url },
    proxy,
    async read() {
      const objects = new Map<string, Uint8Array>();
      for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket })) {
        for (const { Key = "" } of Contents) {
          const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
          if (Body) objects.set(Key, await Body.transformToByteArray());
        }
      }
      return objects;
    },
    async stop() {
      client.destroy();
      await proxy.stop();
      await server.stop();
    },
  };
}
