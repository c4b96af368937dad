import { makeImage } from "@penstock/testkit/images";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { createTenant, submitAndWait, ticket } from "./tenants.ts";

const ONE_AN_HOUR = { perSecond: 1 / 3600 };

/**
 * Leaves work in every unfinished state. It stays so until the test lets it go.
 * `answerDocuments` is how the provider must answer from before `submit` is called.
 */
export function planUnfinishedWork(cluster) {
  const { host } = cluster;
  const batches = [];
  let overloaded = true;
  let answerRunningCall: () => void;
  const runningCall = new Promise((resolve) => {
    answerRunningCall = resolve;
  });

  /** Submits a batch, and resolves once its counts are these. */
  async function leave(tenant, request, counts) {
    const { id } = await tenant.submit(request);
    batches.push({ tenant, id });
    await until(`${tenant.id} to have ${JSON.stringify(counts)}`, async () => {
      const batch = await tenant.batches.get(id);
      return Object.entries(counts).every(([state, count]) => batch.counts[state] === count);
    });
  }
  const images = (refs, route) => ({
    kind: "thumbnail",
    items: refs.map((ref) => ({ ref, url: host.serve(`/unfinished/${ref}`, route) })),
  });
  const documents = (refs, profile = "paid") => ({ kind: "summary", profile, items: refs.map(ticket) });

  return {
    /** Each is `{ tenant, id }`. */
    batches,

    answerDocuments({ text }) {
      if (text.includes("slow-answer")) return { is: "ok", until: runningCall };
      if (text.includes("told-to-wait") && overloaded) return { is: "rate_limited", retryAfterMs: 1000 };
    },

    /** Resolves to the tenants. The work of `throttled` and `capped` stands still; that of the others does not. */
    async submit() {
      const create = (id, settings) => createTenant(cluster, id, { profiles: ["paid", "busy"], ...settings });
      const [throttled, capped, retrying, working] = await Promise.all([
        create("throttled", { limits: { thumbnail: ONE_AN_HOUR, summary: ONE_AN_HOUR } }),
        create("capped", { budget: { usd: 0 } }),
        create("retrying"),
        create("working"),
      ]);
      const image = await makeImage({ seed: "unfinished" });
      const tooMany = () => (overloaded ? { status: 429, headers: { "retry-after": "1" } } : image);
      // The released worker never gets its answer, so it must hand the item to its successor when it stops.
      const hangsOnce = (_, nthTime) => (nthTime === 1 ? { hang: image } : image);

      await submitAndWait(capped, documents(["free"], "builtin"));
      await Promise.all([
        leave(throttled, images(["P-1", "P-2", "P-3"], image), { succeeded: 1, pending: 2 }),
        leave(throttled, documents(["P-4", "P-5", "P-6"]), { succeeded: 1, pending: 2 }),
        leave(capped, documents(["B-1", "B-2"]), { blocked: 2 }),
        leave(retrying, images(["told-to-wait"], tooMany), { retryable: 1 }),
        leave(retrying, documents(["told-to-wait"], "busy"), { retryable: 1 }),
        leave(working, images(["slow-answer"], hangsOnce), { running: 1 }),
        leave(working, documents(["slow-answer"]), { running: 1 }),
      ]);
      return { throttled, capped, retrying, working };
    },

    /** The provider answers the call that has been open since `submit`. */
    answerRunningCall: () => answerRunningCall(),

    /** The image host and the provider answer everything from now on, and the tenants get room to finish. */
    async letGo() {
      const fast = { perSecond: 100 };
      overloaded = false;
      answerRunningCall();
      await cluster.admin.tenants.update("throttled", { limits: { thumbnail: fast, summary: fast } });
      await cluster.admin.tenants.update("capped", { budget: { usd: 1 } });
    },

    async items() {
      return (await Promise.all(batches.map(({ tenant, id }) => collect(tenant.batches.items(id))))).flat();
    },
  };
}
