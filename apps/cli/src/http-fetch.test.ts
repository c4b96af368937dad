import { once } from "node:events";
import { createServer, globalAgent } from "node:http";
import { text } from "node:stream/consumers";
import { createClient } from "@penstock/client";
import { expect, onTestFinished, test } from "vitest";
import { httpFetch } from "./http-fetch.ts";

async function clientOf(handler, options = {}) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return createClient({ url, key: "k", fetch: httpFetch, ...options });
}

test("a file is sent again, whole, when the answer breaks off", async () => {
  const bodies = [];
  const client = await clientOf(async (request, response) => {
    bodies.push([request.headers["content-length"], await text(request)]);
    if (bodies.length === 1) response.write('{"id":', () => response.destroy());
    else response.end('{"id":"é"}');
  });
  expect(await client.upload(new Blob(["café"]))).toEqual({ id: "é" });
  expect(bodies).toEqual(Array(2).fill(["5", "café"]));
});

test("a download that breaks off is an error, and not a shorter file", async () => {
  const client = await clientOf((_request, response) => response.write("ref\n", () => response.destroy()));
  await expect(client.batches.results("b", "csv").then(text)).rejects.toThrow("aborted");
});

test("the key does not follow a redirect", async () => {
  const paths = [];
  const client = await clientOf((request, response) => {
    paths.push(request.url);
    response.writeHead(302, { location: "/elsewhere" }).end();
  });
  await expect(client.usage()).rejects.toMatchObject({ code: "unexpected_answer", status: 302 });
  expect(paths).toEqual(["/v1/usage"]);
});

test("an interruption ends a request that has no answer yet", async () => {
  const interruption = new AbortController();
  const client = await clientOf(() => interruption.abort("SIGINT"), { signal: interruption.signal });
  await expect(client.usage()).rejects.toBe("SIGINT");
});

test("a download waits for a slow reader, and still gives up on a server that then falls silent", async () => {
  const client = await clientOf((_request, response) => response.write("ref\n"));
  const reader = (await client.batches.results("b", "csv")).getReader();
  const socket = Object.values(globalAgent.sockets).flat().at(-1);
  // In place of waiting for five minutes.
  const silence = () => once(socket.setTimeout(1), "timeout");
  await silence();
  expect(String((await reader.read()).value)).toBe("ref\n");
  await silence();
  expect(socket.destroyed).toBe(true);
  await expect(reader.read()).rejects.toThrow("aborted");
});
