import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { listenOnLoopback } from "./loopback.ts";
import { createDecider, type Decision } from "./mock-provider/decide.ts";
import { readRequest } from "./mock-provider/read-request.ts";
import type { BillRecord, MockProvider, MockProviderOptions } from "./mock-provider/types.ts";

export type * from "./mock-provider/types.ts";

function deliver(response: ServerResponse, { behaviour, record, headers, body }: Decision): void {
  if (behaviour.is === "hang" || response.destroyed) return;
  if (behaviour.is === "reset") return void response.socket?.resetAndDestroy();
  const bytes = Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
  response.writeHead(record.status, { "content-length": bytes.length, ...headers });
  if (behaviour.is === "cut_body")
    response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
  else response.end(bytes);
}

/** A model provider on loopback that speaks OpenAI's and Anthropic's protocols and keeps its own bill. */
export async function startMockProvider(initial: MockProviderOptions = {}): Promise<MockProvider> {
  const options = { ...initial };
  const decide = createDecider(options);
  const bill: BillRecord[] = [];
  const arrivals = new EventEmitter().setMaxListeners(0);
  let inFlight = 0;
  let peakConcurrency = 0;

  const answer = async (request: IncomingMessage, json: string, response: ServerResponse): Promise<void> => {
    const decision = decide(readRequest(request, json));
    peakConcurrency = Math.max(peakConcurrency, ++inFlight);
    response.once("close", () => inFlight--);
    bill.push(decision.record);
    arrivals.emit("request");
    const { until, latencyMs = options.latencyMs } = decision.behaviour;
    if (until) await until;
    if (latencyMs) await sleep(latencyMs, undefined, { ref: false });
    deliver(response, decision);
  };

  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk: Buffer) => chunks.push(chunk));
    request.on("end", () => {
      answer(request, Buffer.concat(chunks).toString(), response).catch((error: Error) => {
        response.writeHead(400).end(JSON.stringify({ error: { message: error.message } }));
      });
    });
  });
  const address = await listenOnLoopback(server);
  const origin = `http://${address}`;

  return {
    openaiUrl: `${origin}/v1`,
    anthropicUrl: origin,
    bill,
    get inFlight() {
      return inFlight;
    },
    get peakConcurrency() {
      return peakConcurrency;
    },
    set: (changes) => void Object.assign(options, changes),
    behave: (behave) => void Object.assign(options, { behave }),
    async received(count) {
      while (bill.length < count) await once(arrivals, "request");
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
