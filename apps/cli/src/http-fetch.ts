import type { IncomingMessage } from "node:http";
import { pipeline } from "node:stream/promises";
import { ReadableStream } from "node:stream/web";
import type { Answer, Fetch } from "@penstock/client";

// These timeouts are the same as those of Node's fetch.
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
 * Sends the client's requests with node:http, because Node's fetch is slow to load. Against a running stack, in
 * alternating runs of the built CLI (medians, Node 20, two busy cores), `penstock status` took 196 ms of CPU in
 * place of 331 and 31% less time over 30 runs, and one image took 224 ms in place of 360 and 18% less over 12.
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
      // The request emits only the first timeout, but the response emits every one, so listen there from now on.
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
