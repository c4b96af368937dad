import {
  type ClaimedDelivery,
  claimDeliveries,
  type DeliveryEnd,
  endDeliveryAttempt,
  findEvent,
  forgetDeliveries,
  unclaimDelivery,
  withdrawDelivery,
} from "@penstock/db";
import type { Backend } from "@penstock/lifecycle";
import { AllowedRanges, createGuardedAgent } from "@penstock/outbound";
import {
  counter,
  type Duty,
  pause,
  readEnv,
  repeat,
  type Service,
  type ServiceEnv,
  together,
  within,
} from "@penstock/service";
import * as z from "zod";
import { DEADLINE_MS, postWebhook, type Refused } from "./webhook-request.ts";

const POLL_MS = 500;
const SLOTS = 256;
const SLOTS_PER_TENANT = 8;
const LEASE_MS = DEADLINE_MS + 10_000;
const DRAIN_MS = 3000;
const KEEP_DAYS = 30;
const DAY_SECONDS = 86_400;
/** After each failed attempt; about two days in all. */
const BACKOFF_SECONDS = [2, 5, 15, 60, 300, 1800, 3600, 10_800, 21_600, 43_200, DAY_SECONDS];

const Env = z.object({ PENSTOCK_ALLOW_SOURCES: AllowedRanges });

const countAttempts = counter(
  "penstock.webhook.attempts",
  "Attempts to deliver a webhook, by the state that they left it in",
  ["delivered", "retrying", "failed"].map((outcome) => ({ outcome })),
);

function decide(attempts: number, refused: Refused | undefined): DeliveryEnd {
  if (!refused) return { state: "delivered" };
  const { error, gone, retryAfterMs = 0 } = refused;
  const seconds = BACKOFF_SECONDS[attempts - 1];
  if (gone || !seconds) return { state: "failed", error };
  const backoffMs = 1000 * seconds * (1 + Math.random() / 5);
  return {
    state: "retrying",
    error,
    delayMs: Math.max(backoffMs, Math.min(retryAfterMs, 1000 * DAY_SECONDS)),
  };
}

/** Sends the deliveries that stopped batches have left in Postgres. Any number of replicas may. */
export async function startWebhooks({ log }: Service<ServiceEnv>, { db, complain }: Backend): Promise<Duty> {
  const agent = createGuardedAgent(readEnv(Env).PENSTOCK_ALLOW_SOURCES);
  const inFlight = new Map<Promise<void>, string>();
  const onError = (error: unknown): void => complain("could not send webhooks", error);
  let cutOff = false;
  /** Aborted when a slot comes free, so that a backlog does not move at the pace of the polls. */
  let freed = new AbortController();

  async function deliver(delivery: ClaimedDelivery): Promise<void> {
    const { id, tenant, batchId, attempts, webhook } = delivery;
    const event = await findEvent(db, delivery);
    if (!event) return withdrawDelivery(db, delivery);
    const refused = webhook
      ? await postWebhook(agent, webhook, id, event)
      : { error: "The tenant no longer has a webhook.", gone: true };
    if (refused && cutOff) return unclaimDelivery(db, delivery);
    const end = decide(attempts, refused);
    await endDeliveryAttempt(db, delivery, end);
    countAttempts(1, { outcome: end.state });
    if (refused)
      log.warn({ tenant, batch: batchId, delivery: id, attempts, ...end }, "webhook not delivered");
  }

  async function fillSlots(): Promise<void> {
    freed = new AbortController();
    const busy = new Map<string, number>();
    for (const tenant of inFlight.values()) busy.set(tenant, (busy.get(tenant) ?? 0) + 1);
    const room = { total: SLOTS - inFlight.size, perTenant: SLOTS_PER_TENANT, busy };
    for (const delivery of await claimDeliveries(db, room, LEASE_MS)) {
      const sending: Promise<void> = deliver(delivery)
        .catch(onError)
        .finally(() => {
          inFlight.delete(sending);
          freed.abort();
        });
      inFlight.set(sending, delivery.tenant);
    }
  }

  const duties = together([
    repeat(0, () => fillSlots().finally(() => pause(POLL_MS, freed.signal)), onError),
    repeat(60_000, () => forgetDeliveries(db, KEEP_DAYS), onError),
  ]);
  return {
    async stop() {
      const stopped = duties.stop();
      freed.abort();
      await stopped;
      await within(DRAIN_MS, Promise.all(inFlight.keys()));
      cutOff = true;
      await agent.destroy();
      await Promise.all(inFlight.keys());
    },
  };
}
