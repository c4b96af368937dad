import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { MARKER_KEY, type ObjectStore, openStore } from "@penstock/storage";
import { startS3 } from "@penstock/testkit/s3-server";
import { collect } from "@penstock/testkit/system";

/** A store as a test reaches it, behind Penstock's back. */
export interface Backdoor {
  env: Record<string, string>;
  store: ObjectStore;
  write(key: string, data: Buffer | string): Promise<void>;
  /** Without the marker. */
  keys(prefix?: string): Promise<string[]>;
  /** Every object's bytes, by key. */
  contents(prefix?: string): Promise<Record<string, string>>;
}

export interface Stores {
  open(name: string): Promise<Backdoor>;
  stop(): Promise<void>;
}

async function backdoor(env: Record<string, string>, url: string): Promise<Backdoor> {
  const store = await openStore(url);
  const keys = async (prefix = "") =>
    (await collect(store.list(prefix)))
      .flatMap((page) => page.map(({ key }) => key))
      .filter((key) => key !== MARKER_KEY);
  return {
    env: { ...env, PENSTOCK_STORAGE_URL: url },
    store,
    keys,
    write: (key, data) =>
      store.put([{ key, data: Buffer.from(data), contentType: "text/plain", cacheControl: "no-store" }]),
    async contents(prefix) {
      const read = async (key: string) => [key, (await store.get(key))?.toString("base64")];
      return Object.fromEntries(await Promise.all((await keys(prefix)).map(read)));
    },
  };
}

export const STORES: Record<string, () => Promise<Stores>> = {
  async "a folder"() {
    const root = await mkdtemp(join(tmpdir(), "penstock-stores-"));
    return {
      open: (name) => backdoor({}, pathToFileURL(join(root, name)).href),
      stop: () => rm(root, { recursive: true }),
    };
  },
  async S3() {
    const server = await startS3();
    Object.assign(process.env, server.env);
    return { open: (name) => backdoor(server.env, `${server.url}/${name}`), stop: () => server.stop() };
  },
};
