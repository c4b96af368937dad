import { randomBytes, randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { HeadObjectCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { startFaultProxy } from "@penstock/testkit/fault-proxy";
import { startImageHost } from "@penstock/testkit/image-host";
import { startS3, startSeaweedFs, type TestS3 } from "@penstock/testkit/s3-server";
import {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from "vitest";
import { IMMUTABLE, type ObjectStore, openStore, StorageError, StorageUrl } from "./index.ts";
import { createS3Store } from "./s3-store.ts";

const object = (key, data = Buffer.from(key)) => ({
  key,
  data,
  contentType: "image/webp",
  cacheControl: IMMUTABLE,
});
const inByteOrder = (keys) => keys.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));

async function pagesOf(store, prefix = "") {
  const pages = [];
  for await (const page of store.list(prefix)) pages.push(page);
  return pages;
}
const keysOf = async (store, prefix = "") => (await pagesOf(store, prefix)).flat().map(({ key }) => key);

let s3: TestS3;
let seaweed: TestS3;
let dir: string;
beforeAll(async () => {
  [s3, seaweed] = await Promise.all([startS3(), startSeaweedFs()]);
  dir = await mkdtemp(join(tmpdir(), "penstock-store-"));
});
beforeEach(() => {
  for (const [name, value] of Object.entries(s3.env)) vi.stubEnv(name, value);
  for (const name of ["AWS_PROFILE", "AWS_SESSION_TOKEN", "AWS_ENDPOINT_URL_S3"]) vi.stubEnv(name, undefined);
  vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
});
afterAll(async () => {
  vi.unstubAllEnvs();
  await Promise.all([s3.stop(), seaweed.stop()]);
  await rm(dir, { recursive: true });
});

describe.each([
  ["a folder", (name) => pathToFileURL(join(dir, name, "my objects")).href],
  ["MinIO", (name) => `${s3.url}/${name}`],
  ["SeaweedFS", (name) => `${seaweed.url}/${name}`],
])("in %s", (kind, urlOf) => {
  let name: string;
  let store: ObjectStore;
  beforeEach(async () => {
    if (kind === "SeaweedFS") for (const [key, value] of Object.entries(seaweed.env)) vi.stubEnv(key, value);
    name = randomUUID();
    store = await openStore(urlOf(name));
  });
  afterEach(() => store.close());

  test.each([0, 1, 3_000_000])("an object of %i bytes comes back as it was put", async (size) => {
    const data = randomBytes(size);
    await store.put([object("shop/image/a.webp", data)]);
    expect((await store.get("shop/image/a.webp")).equals(data)).toBe(true);
    expect(await store.size("shop/image/a.webp")).toBe(size);
    const opened = await store.open("shop/image/a.webp");
    expect(opened.size).toBe(size);
    expect((await buffer(opened.body)).equals(data)).toBe(true);
    const [[listed]] = await pagesOf(store);
    expect(listed).toMatchObject({ key: "shop/image/a.webp", size });
    expect(Math.abs(listed.modifiedAt - Date.now())).toBeLessThan(600_000);
  });

  test("a new store is empty", async () => {
    expect(await pagesOf(store)).toEqual([]);
    expect(await store.get("marker")).toBeUndefined();
    expect(await store.sweep(new Date())).toBe(0);
    await store.delete(["a/b"]);
  });

  test.each(["shop/none", "shop/image", "shop/image/a/b"])(
    "%s is absent beside shop/image/a",
    async (key) => {
      await store.put([object("shop/image/a")]);
      expect([await store.get(key), await store.open(key), await store.size(key)]).toEqual(
        Array(3).fill(undefined),
      );
      await store.delete([key]);
      expect(await keysOf(store)).toEqual(["shop/image/a"]);
    },
  );

  test("a reader sees one whole version while an object is overwritten", async () => {
    const versions = [1, 2, 3, 4, 5, 6].map((n) => Buffer.alloc(n * 100_000, n));
    await store.put([object("a/b", versions[0])]);
    for (const next of versions) {
      const [seen] = await Promise.all([store.get("a/b"), store.put([object("a/b", next)])]);
      expect(versions.some((version) => version.equals(seen))).toBe(true);
      expect(await store.size("a/b")).toBe(next.length);
    }
  });

  test("keys are listed in byte order, and each can be read and deleted as listed", async () => {
    const keys = [
      "a/b",
      "a-b",
      "a.b/c",
      "a-b-c/d",
      "a0",
      "B",
      "a b/c",
      "a+b",
      "a%2Fb",
      "a&<b>",
      "é/x",
      "～",
      "😀",
      "a/b-c/d",
      "a/c\u0001",
    ];
    await store.put(keys.map((key) => object(key)));
    expect(await keysOf(store)).toEqual(inByteOrder(keys));
    for (const key of keys) expect(String(await store.get(key))).toBe(key);
    expect(await keysOf(store, "a/")).toEqual(["a/b-c/d", "a/c\u0001", "a/b"].sort());
    expect(await pagesOf(store, "none/")).toEqual([]);
    await store.delete(keys);
    expect(await pagesOf(store)).toEqual([]);
  });

  test("more than 1,000 keys come in pages, each key once", async () => {
    const images = Array.from({ length: 105 }, (_, i) =>
      Array.from({ length: 10 }, (_, n) => `shop/${i}/${n}`),
    );
    for (const keys of images) await store.put(keys.map((key) => object(key)));
    expect((await pagesOf(store)).map((page) => page.length)).toEqual([1000, 50]);
    expect(await keysOf(store)).toEqual(inByteOrder(images.flat()));
    await store.delete(images.slice(1).flat());
    expect(await keysOf(store)).toEqual(images[0]);
  });

  test("tenants whose ids start the same are listed in byte order, also across the end of a page", async () => {
    const files = Array.from({ length: 998 }, (_, index) => `file-${index}`);
    const keys = [...files, "shop/a", "shop-eu/a", "shop-eu-2/a", "shop-uk/a", "shop.txt", "shop2/a"];
    for (let start = 0; start < keys.length; start += 100) {
      await store.put(keys.slice(start, start + 100).map((key) => object(key)));
    }
    expect(await keysOf(store)).toEqual(inByteOrder(keys));
  });

  test("a delete whose signal has aborted fails and deletes nothing", async () => {
    await store.put([object("a/b")]);
    await expect(store.delete(["a/b"], AbortSignal.abort())).rejects.toThrow(StorageError);
    expect(await keysOf(store)).toEqual(["a/b"]);
  });

  test("a store does not see a neighbour whose name starts the same", async () => {
    const whole = await openStore(`${urlOf(name)}-2`);
    onTestFinished(() => whole.close());
    await whole.put([object("a")]);
    expect(await keysOf(store)).toEqual([]);
  });

  test.each(["../x", "a/../../x", "/x", "a//b", "a/", ".", "", "a\0b", "\ud800", ".penstock-tmp/x"])(
    "%j is no key: it cannot be written and reaches nothing",
    async (key) => {
      await store.put([object("x"), object("a/b")]);
      await expect(store.put([object(key)])).rejects.toThrow("is not an object key");
      expect(await store.get(key)).toBeUndefined();
      await store.delete([key]);
      expect(await keysOf(store)).toEqual(["a/b", "x"]);
    },
  );

  test.each(["a", "../", "/"])("%j is no prefix", async (prefix) => {
    await expect(pagesOf(store, prefix)).rejects.toThrow("is not a key prefix");
  });
});

describe("on S3", () => {
  const closing = (store) => {
    onTestFinished(() => store.close());
    return store;
  };
  const everyCall = (store) => [
    () => store.put([object("a")]),
    () => store.get("a"),
    () => store.size("a"),
    () => store.delete(["a"]),
    () => pagesOf(store),
  ];

  test("an object carries its content type and cache header, and a console's folder is no object", async () => {
    const store = closing(await openStore(`${s3.url}/headers/`));
    await store.put([object("shop/a.webp")]);
    const client = new S3Client({ forcePathStyle: true });
    onTestFinished(() => client.destroy());
    const Bucket = new URL(s3.url).hostname;
    const head = await client.send(new HeadObjectCommand({ Bucket, Key: "headers/shop/a.webp" }));
    expect(head).toMatchObject({ ContentType: "image/webp", CacheControl: IMMUTABLE });
    await client.send(new PutObjectCommand({ Bucket, Key: "headers/folder/", Body: Buffer.alloc(0) }));
    expect(await keysOf(store)).toEqual(["shop/a.webp"]);
  });

  test("a missing bucket is an outage, not a missing object", async () => {
    for (const call of everyCall(closing(await openStore("s3://no-such-bucket")))) {
      await expect(call()).rejects.toThrow(
        new StorageError("The S3 store refused the request (404 NoSuchBucket)."),
      );
    }
  });

  test("a wrong secret is an outage whose message holds no credentials", async () => {
    vi.stubEnv("AWS_SECRET_ACCESS_KEY", "not-the-secret");
    for (const call of everyCall(closing(await openStore(s3.url)))) {
      await expect(call()).rejects.toThrow(/^The S3 store refused the request \(403 \w+\)\.$/);
    }
  });

  test.each([
    ["cut", /cannot be reached|did not answer in time/],
    ["freeze", /did not answer in time/],
  ])("every call fails after a network %s, and the store works once it heals", async (fault, message) => {
    const proxy = await startFaultProxy(s3.env.AWS_ENDPOINT_URL);
    onTestFinished(() => proxy.stop());
    vi.stubEnv("AWS_ENDPOINT_URL", proxy.url);
    const store = closing(createS3Store(new URL(s3.url).hostname, `${fault}/`, 2000));
    await store.put([object("a")]);
    proxy[fault]();
    await Promise.all(everyCall(store).map((call) => expect(call()).rejects.toThrow(message)));
    proxy.heal();
    expect(String(await store.get("a"))).toBe("a");
  });

  test("connections that died while idle cost one request its deadline, not one each", async () => {
    const proxy = await startFaultProxy(s3.env.AWS_ENDPOINT_URL);
    onTestFinished(() => proxy.stop());
    vi.stubEnv("AWS_ENDPOINT_URL", proxy.url);
    const store = closing(createS3Store(new URL(s3.url).hostname, "idle/", 2000));
    await store.put(["a", "b", "c", "d"].map((key) => object(key)));
    proxy.freeze();
    proxy.heal();
    await store.get("a").catch(() => {});
    expect(String(await store.get("a"))).toBe("a");
  });

  test("a download that stalls or breaks off is an outage, never a short object", async () => {
    const host = await startImageHost();
    onTestFinished(() => host.stop());
    host.serve("/bucket/stalls", {
      raw: (response) => response.writeHead(200, { "content-length": 9 }).write("a"),
    });
    host.serve("/bucket/breaks", { short: Buffer.alloc(100) });
    vi.stubEnv("AWS_ENDPOINT_URL", host.url);
    const store = closing(createS3Store("bucket", "", 500));
    await expect(store.get("stalls")).rejects.toThrow(StorageError);
    await expect(store.get("breaks")).rejects.toThrow(StorageError);
  });
});

test.each([
  "/data",
  "file:data",
  "file://data/x",
  "file:///a#b",
  "s3://",
  "s3://key:secret@bucket",
  "s3://b/a//c",
  "http://h/b",
])("%s is refused as a storage URL", (url) =>
  expect(StorageUrl.safeParse(url).error.message).toContain("must be file:///absolute/path or s3://"),
);
