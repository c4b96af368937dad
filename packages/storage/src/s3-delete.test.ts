import { createServer, request as forward } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { listenOnLoopback } from "@penstock/testkit/loopback";
import { startS3, type TestS3 } from "@penstock/testkit/s3-server";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { IMMUTABLE, openStore, StorageError } from "./index.ts";

const object = (key) => ({ key, data: Buffer.from(key), contentType: "image/webp", cacheControl: IMMUTABLE });
const refuse = (response, status, code) =>
  response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);

let s3: TestS3;
beforeAll(async () => {
  s3 = await startS3();
  for (const [name, value] of Object.entries(s3.env)) vi.stubEnv(name, value);
  for (const name of ["AWS_PROFILE", "AWS_SESSION_TOKEN", "AWS_ENDPOINT_URL_S3"]) vi.stubEnv(name, undefined);
});
afterAll(async () => {
  vi.unstubAllEnvs();
  await s3.stop();
});

/** Opens the store through a proxy. `onDelete` answers each DELETE itself, or calls `pass` to let S3 answer. */
async function storeBehind(onDelete) {
  const proxy = createServer((request, response) => {
    const { method, headers, url } = request;
    const pass = () =>
      request.pipe(
        forward(s3.env.AWS_ENDPOINT_URL + url, { method, headers }, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
        ),
      );
    if (method === "DELETE") onDelete({ key: url.split(/[/?]/)[2], response, pass });
    else pass();
  });
  vi.stubEnv("AWS_ENDPOINT_URL", `http://${await listenOnLoopback(proxy)}`);
  const store = await openStore(s3.url);
  onTestFinished(async () => {
    await store.close();
    proxy.close().closeAllConnections();
  });
  return store;
}

test("deleting succeeds on a server that answers 404 for an absent key, as Google's does", async () => {
  const store = await storeBehind(async ({ key, response, pass }) =>
    (await store.size(key)) === undefined ? refuse(response, 404, "NoSuchKey") : pass(),
  );
  await store.put([object("there")]);
  await store.delete([...Array.from({ length: 40 }, (_, index) => `absent-${index}`), "there"]);
  expect(await store.size("there")).toBeUndefined();
});

test("a 404 that does not come from the store is no proof that the object is gone", async () => {
  const store = await storeBehind(({ response }) => response.writeHead(404).end("no such route"));
  await expect(store.delete(["a"])).rejects.toThrow(StorageError);
});

test.each([
  ["hangs", () => {}],
  ["fails, which the SDK would retry", (response) => refuse(response, 500, "InternalError")],
])("once its signal aborts, a delete sends nothing more to a server that %s", async (_name, answer) => {
  const controller = new AbortController();
  let requests = 0;
  const store = await storeBehind(({ key, response, pass }) => {
    requests++;
    if (key !== "slow") return pass();
    answer(response);
    controller.abort();
  });
  await store.put([object("later")]);
  await expect(store.delete(["slow"], controller.signal)).rejects.toThrow(StorageError);
  await expect(store.delete(["later"], controller.signal)).rejects.toThrow(StorageError);
  // The SDK's first retry comes within 100 ms.
  await sleep(300);
  expect([requests, await store.size("later")]).toEqual([1, 5]);
});
