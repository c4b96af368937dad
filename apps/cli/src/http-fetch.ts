import type { IncomingMessage } from "node:http";
import { pipeline } from "node:stream/promises";
import { ReadableStream } from "node:stream/web";
import type { Answer, Fetch } from "@penstock/client";

// The same as those of Node's fetch.
const CONNECT_MS = 10_000;
const SILENCE_MS = 300_000;

function toAnswer(message: IncomingMessage): Answer {
  const { statusCode: status = 0, headers } = message;
  const bytes = async (): Promise<Buffer> => Buffer.concat(await message.toArray());
  return {
    status,
    ok: status >= 200 && status < 300,
    headers: { get: (name) => headers[name]?.toString() ?? null },
    text: async () => (await bytes()).toString(),
    arrayBuffer: async () => new Uint8Array(await bytes()).buffer,
    get body() {
      return ReadableStream.from(message);
    },
  };
}

/**
 * Node's own fetch takes a third of a short command's time to load, several times the CPU for each request,
 * and a new connection after each HEAD. This takes only what the client sends.
 */
export const httpFetch: Fetch = async (url, { method, headers, body, signal }) => {
  const { request } = await (/^https:/i.test(url) ? import("node:https") : import("node:http"));
  const sent = request(url, {
    method,
    headers: { ...headers, "user-agent": "penstock" },
    signal: signal ?? undefined,
    timeout: CONNECT_MS,
  });
  return new Promise((resolve, reject) => {
    let answer: IncomingMessage | undefined;
    sent.on("error", reject).on("response", (message) => {
      answer = message;
      resolve(toAnswer(message));
    });
    // Bytes that wait to be read mean a slow reader, such as a pager, and not a silent server.
    sent
      .setTimeout(SILENCE_MS)
      .on("timeout", () => answer?.readableLength || sent.destroy(new Error("timed out")));
    if (body instanceof Blob)
      pipeline(body.stream(), sent.setHeader("content-length", body.size)).catch(reject);
    else sent.end(body);
  });
};
