import { setTimeout as sleep } from "node:timers/promises";
import type { Gates, Permit } from "@penstock/queue";
import type { ImageAttempt } from "../attempt.ts";

const ASK_EVERY_MS = 100;
/** An attempt ends, and is tried again later, instead of waiting longer than this for a permit. */
const LONGEST_WAIT_MS = 5000;

type Asked = Promise<Permit | { waitMs: number }>;

/** The limits on each tenant's requests to each host. They are per tenant, since many shops share a CDN. */
export interface HostGates {
  /** For a job that has yet to start. */
  ask(tenantId: string, lane: string): Asked;
  /** For an attempt that needs a permit besides the one that it started with. */
  waitForPermit(attempt: ImageAttempt, lane: string): Asked;
}

export function hostGates(gates: Gates, concurrency: number): HostGates {
  const ask = (tenantId: string, lane: string, asker = tenantId): Asked =>
    gates.acquire({ name: `host.${tenantId}.${lane}`, concurrency }, asker);

  return {
    ask,
    async waitForPermit({ item: { tenantId }, signal }, lane) {
      for (
        const deadline = Date.now() + LONGEST_WAIT_MS;
        ;
        await sleep(ASK_EVERY_MS, undefined, { signal })
      ) {
        // It asks under a name of its own, which keeps it a place in line against the tenant's queued jobs.
        const answer = await ask(tenantId, lane, `${tenantId}~running`).catch(() => ({
          waitMs: ASK_EVERY_MS,
        }));
        if (!("waitMs" in answer) || Date.now() + answer.waitMs > deadline) return answer;
      }
    },
  };
}
