import type { QueueLimits } from "@penstock/contracts";
import { MARKER } from "../rig.ts";
import { type Checks, rowsOf } from "./check.ts";

/** What a queue and a ready set keep when they hold no work. */
const IDLE_KEY = /:(meta|events|id|marker|limiter|stalled-check|clock|restored)$|^penstock:gate:/;

/** These come true a little after the last item ends, once the jobs that dead workers held have been found. */
export const DRAIN_CHECKS: Checks = {
  "the queues are empty": async ({ redis }) =>
    (await redis.client.keys("*")).filter((key) => !IDLE_KEY.test(key)),
  "the outbox is empty": rowsOf("select * from outbox"),
};

export const REMAINS_CHECKS: Checks = {
  async "every tenant's limits are in Redis"({ redis, load }) {
    const wrong: unknown[] = [];
    for (const queue of new Set(load.accepted.map(({ kind, tenant }) => `${kind}.${tenant}`))) {
      const [kind = "", tenant = ""] = queue.split(".");
      const limits: QueueLimits = Reflect.get((await load.admin.tenants.get(tenant)).limits, kind);
      const { concurrency, max, duration } = await redis.client.hgetall(`penstock:${queue}:meta`);
      const perSecond = (1000 * Number(max)) / Number(duration);
      if (Number(concurrency) !== limits.concurrency || perSecond !== limits.perSecond)
        wrong.push({ queue, concurrency, perSecond });
    }
    return wrong;
  },

  "no text or key is in the logs": ({ services }) => services.logs.filter((line) => line.includes(MARKER)),
  "no text or key was sent to Redis": ({ redis }) => [...redis.leaks],
  "no text or key is in the ledger or the history": rowsOf(`
    select * from (select l::text from ledger l union all select c::text from calls c
      union all select t::text from transitions t) records(record) where record like '%${MARKER}%'`),

  "no service crashed": ({ services }) => [
    ...services.all.filter((service) => !service.isRunning()).map((service) => service.name),
    ...services.logs.filter((line) => !/^\{"level":"(debug|info|warn)"/.test(line)),
  ],
};
