import { setTimeout as sleep } from "node:timers/promises";
import { makeImage, readImage } from "@penstock/testkit/images";
import { collect } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { expect } from "vitest";
import { createTenant, ticket } from "./tenants.ts";

const BATCH_SIZE = 3;
/** Between a user's rounds. It leaves two cores enough time to start new replicas. */
const PAUSE_MS = 200;

/** What each user does, over and over. */
function usersOf({ admin, host }, tenant) {
  let serial = 0;
  const refs = () => Array.from({ length: BATCH_SIZE }, () => `ref-${++serial}`);
  const hosted = async (ref) => ({ ref, url: host.serve(`/load/${ref}`, await makeImage({ seed: ref })) });
  const uploaded = async (ref) => ({ ref, upload: (await tenant.upload(await makeImage({ seed: ref }))).id });

  async function follow(submitted) {
    const { id } = await tenant.wait((await submitted).id);
    const items = await collect(tenant.batches.items(id));
    expect(items.map(({ state, reason }) => reason ?? state)).toEqual(Array(BATCH_SIZE).fill("succeeded"));
    const output = items[0].outputs?.[0];
    if (output) expect(await readImage(await tenant.download(output.key))).toMatchObject({ width: 32 });
    else expect(items[0].summary).toBeTruthy();
  }
  const images = async (toItem) => ({ kind: "thumbnail", items: await Promise.all(refs().map(toItem)) });

  return [
    async () => follow(tenant.submit(await images(hosted))),
    async () => follow(tenant.submit(await images(uploaded))),
    () => follow(tenant.submit({ kind: "summary", items: refs().map(ticket) })),
    () => {
      const csv = ["id,text", ...refs().map((ref) => `${ref},${ticket(ref).text}`)].join("\n");
      return follow(tenant.import(csv, { kind: "summary", profile: "builtin", filename: "tickets.csv" }));
    },
    async function reader() {
      await tenant.me();
      await tenant.batches.list().page({ limit: 5 });
      await tenant.ledger.list().page({ limit: 5 });
      await tenant.usage();
      await tenant.outcomes();
      await admin.overview();
    },
    async function operator() {
      const limits = { maxOutstanding: 100_000 + serial };
      expect(await admin.tenants.update(tenant.id, { limits })).toMatchObject({ limits });
      await collect(admin.tenants.list());
      await admin.keys.revoke(tenant.id, (await admin.keys.create(tenant.id)).id);
    },
  ];
}

/** Users who submit and read without a break. The first call that fails ends them all. */
export async function startLoad(cluster) {
  const tenant = await createTenant(cluster, "load", { profile: "paid" });
  await tenant.presets.put("default", { variants: { card: { widths: [32], formats: ["webp"] } } });

  const users = usersOf(cluster, tenant);
  const rounds = users.map(() => 0);
  let running = true;
  let failure: unknown;
  const ended = users.map(async (user, index) => {
    try {
      for (; running; rounds[index]++) {
        await user();
        // A quick user waits for the slowest, or it would take the cores that the slowest needs.
        do await sleep(PAUSE_MS);
        while (running && rounds[index] > Math.min(...rounds));
      }
    } catch (error) {
      failure ??= error;
      running = false;
    }
  });

  return {
    tenant,
    /** Resolves once every user has ended this many more rounds, and rejects if a call has failed. */
    async progress(more) {
      const goals = rounds.map((count) => count + more);
      await until("the users' rounds", () => failure || rounds.every((count, user) => count >= goals[user]));
      if (failure) throw failure;
    },
    async stop() {
      running = false;
      await Promise.all(ended);
      if (failure) throw failure;
    },
  };
}
