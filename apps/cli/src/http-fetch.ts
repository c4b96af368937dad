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
    const giveUp = (): unknown => sent.destroy(new Error("timed out"));
    sent.setTimeout(SILENCE_MS).on("timeout", giveUp).on("error", reject);
    sent.on("response", (message) => {
      // A request tells of its first timeout alone, and its answer of every one.
      sent.off("timeout", giveUp);
      // Bytes that wait to be read mean a slow reader, such as a pager, and not a silent server.
      message.on("timeout", () => (message.readableLength > 0 ? message.setTimeout(SILENCE_MS) : giveUp()));
      resolve(toAnswer(message));
    });
    if (body instanceof Blob)
      pipeline(body.stream(), sent.setHeader("content-length", body.size)).catch(reject);
    else sent.end(body);
  });
};
