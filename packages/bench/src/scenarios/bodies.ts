import { once } from "node:events";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { System, TestTenant } from "@penstock/testkit/system";
import { median, seconds } from "../measure.ts";
import { peakDuring, residentMegabytes } from "../memory.ts";
import { newStack, stoppingAfter } from "../resources.ts";
import { type Figure, type Scenario, under } from "../scenario.ts";

const SENDERS = 20;
const BODY_BYTES = 39 * 1024 * 1024;
const SMALL_EVERY_MS = 100;
/** The documents are recorded and wait, so that the workers take no time from ingest. */
const IDLE = { limits: { summary: { perSecond: 0.0001 } } };

type Sending = [path: string, body: Buffer];

/** One character outside Latin-1 doubles the memory that a string takes. */
function documents(count: number): { ref: string; text: string }[] {
  const text = "€".padEnd(BODY_BYTES / count, " My parcel is late.");
  return Array.from({ length: count }, (_, n) => ({ ref: `T-${n}`, text }));
}

const asRequest = (count: number): Sending => [
  "/v1/batches",
  Buffer.from(JSON.stringify({ kind: "summary", items: documents(count) })),
];

/** Not through the client, which would stall this process to encode each copy, and so spoil the timings. */
async function send({ info }: System, { key }: TestTenant, [path, body]: Sending): Promise<void> {
  for (;;) {
    const sending = request(info.url + path, { method: "POST", headers: { authorization: `Bearer ${key}` } });
    const [answer] = await once(sending.end(body), "response");
    answer.resume();
    if (answer.statusCode < 300) return;
    if (answer.statusCode !== 503) throw new Error(`${path} answered ${answer.statusCode}`);
    await sleep(1000 * Number(answer.headers["retry-after"]));
  }
}

async function flood(what: string, tenantCount: number, sendings: Sending[]): Promise<Figure[]> {
  const system = await newStack();
  const other = await system.tenant(IDLE);
  const submitSmall = (): Promise<unknown> =>
    other.submit({ kind: "summary", items: [{ ref: "T-1", text: "My parcel is late." }] });
  await submitSmall();
  const tenants = await Promise.all(Array.from({ length: tenantCount }, () => system.tenant(IDLE)));

  const sendAll = (): Promise<unknown> =>
    Promise.all(
      Array.from({ length: SENDERS }, (_, n) =>
        send(system, tenants[n % tenantCount] as TestTenant, sendings[n % sendings.length] as Sending),
      ),
    );
  const flooding = seconds(sendAll);
  const peak = peakDuring(flooding, residentMegabytes(system, "ingest"));
  const times: number[] = [];
  while (!(await Promise.race([flooding, sleep(SMALL_EVERY_MS, 0)])))
    times.push(1000 * (await seconds(submitSmall)));
  const others = `slowest of ${times.length} (median ${median(times).toFixed(0)} ms)`;
  return [
    under(`${what}, accepted in ${(await flooding).toFixed(0)} s: ingest's memory`, await peak, 600, " MB"),
    under(`another tenant's submission meanwhile, ${others}`, Math.max(...times), 250, " ms"),
  ];
}

export const largeBodies: Scenario = async function* () {
  yield* await stoppingAfter(() => flood("twenty 39 MB requests of one tenant", 1, [asRequest(8)]));
  const lines = Buffer.from(
    documents(40)
      .map((each) => JSON.stringify(each))
      .join("\n"),
  );
  const mixed: Sending[] = [asRequest(10_000), ["/v1/imports?kind=summary", lines], ["/v1/uploads", lines]];
  yield* await stoppingAfter(() =>
    flood("twenty 39 MB requests, imports and uploads of five tenants", 5, mixed),
  );
};
