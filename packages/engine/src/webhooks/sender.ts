import type { createGuardedAgent } from "@penstock/outbound";
import { counter, type Duty, pause, repeat, together, within } from "@penstock/service";
import type { Reconciler } from "../kind.ts";
import {
  type ClaimedDelivery,
  claimDeliveries,
  type DeliveryEnd,
  endDeliveryAttempt,
  findEvent,
  forgetDeliveries,
  unclaimDelivery,
  withdrawDelivery,
} from "./deliveries.ts";
import { DEADLINE_MS, postWebhook, type Refused } from "./request.ts";
import { announceStops } from "./stops.ts";

const POLL_MS = 500;
const SLOTS = 256;
const SLOTS_PER_TENANT = 8;
/** How long a delivery that is being sent stays with its replica. */
const CLAIM_MS = DEADLINE_MS + 10_000;
const DRAIN_MS = 3000;
const KEEP_DAYS = 30;
const DAY_SECONDS = 86_400;
/** After each failed attempt; about two days in all. */
const BACKOFF_SECONDS = [2, 5, 15, 60, 300, 1800, 3600, 10_800, 21_600, 43_200, DAY_SECONDS];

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

/** Sends a webhook for each batch that stops. Any number of replicas can do so at once. */
export function startWebhooks(reconciler: Reconciler, agent: ReturnType<typeof createGuardedAgent>): Duty {
  const { db, log, complain } = reconciler;
  const inFlight = new Map<Promise<void>, string>();
  const onError = (error: unknown): void => complain("could not send webhooks", error);
  let cutOff = false;
  /** Aborted when a slot comes free, so that a backlog does not move at the pace of the polls. */
  let freed = new AbortController();

  async function deliver(delivery: ClaimedDelivery): Promise<void> {
    const { id, tenant, batchId, attempts, webhook } = delivery;
    const event = await findEvent(reconciler, delivery);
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
    await announceStops(db);
    const busy = new Map<string, number>();
    for (const tenant of inFlight.values()) busy.set(tenant, (busy.get(tenant) ?? 0) + 1);
    const room = { total: SLOTS - inFlight.size, perTenant: SLOTS_PER_TENANT, busy };
    for (const delivery of await claimDeliveries(db, room, CLAIM_MS)) {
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
