import { deepStrictEqual } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_LEASE_MS, Kind } from "@penstock/contracts";
import { until } from "@penstock/testkit/until";
import { catchAttempt, type Fault, midAttempt, type Scene, untilReason, workerOf } from "../fault.ts";

const killedWorker = (kind: Kind): Fault => ({
  name: `SIGKILL of a ${kind} worker`,
  loses: [kind],
  async strike(scene) {
    const { worker, release } = await catchAttempt(scene, kind);
    await worker.kill();
    release();
    await worker.start();
  },
});

const suspendedWorker = (kind: Kind): Fault => ({
  name: `SIGSTOP of a ${kind} worker past its lease and locks`,
  loses: [kind],
  async strike(scene) {
    const { ref, worker, release } = await catchAttempt(scene, kind);
    worker.signal("SIGSTOP");
    release();
    await untilReason(scene, "worker_lost", ref);
    // It wakes with an answer in hand: while the next attempt runs, or after the item has ended.
    await sleep(scene.dice.pick([0, 4000]));
    worker.signal("SIGCONT");
  },
});

const poison = (kind: Kind): Fault => ({
  name: `a ${kind} item that kills every worker that runs it`,
  loses: [kind],
  async strike(scene) {
    const { load, sql } = scene;
    const restarts: Promise<void>[] = [];
    const subject = await load.subjects.healthy(kind, async () => {
      const worker = await workerOf(scene, subject.request.ref);
      await worker.kill();
      restarts.push(worker.start());
    });
    // As slow as the killer, so that they are still running when it strikes.
    const neighbours = await Promise.all(
      Array.from({ length: 6 }, () => load.subjects.healthy(kind, () => sleep(500))),
    );
    const batchId = await load.submit("south", kind, [...neighbours, { ...subject, fates: ["failed"] }]);
    const query =
      "select failures, reason->>'code' as code from items where batch_id = $1 and state = 'failed'";
    const deadLetter = await until("a dead letter", async () => (await sql(query, [batchId]))[0], 180_000);
    deepStrictEqual(
      { ...deadLetter, deaths: restarts.length },
      { failures: 5, code: "worker_lost", deaths: 5 },
    );
    await Promise.all(restarts);
  },
});

async function terminateAll({ services }: Scene): Promise<void> {
  await Promise.all(services.all.map((service) => service.terminate()));
}

export const POISON_FAULTS: Fault[] = Kind.options.map(poison);

export const PROCESS_FAULTS: Fault[] = [
  ...Kind.options.map(killedWorker),
  ...Kind.options.map(suspendedWorker),
  {
    name: "SIGKILL of ingest while it records batches",
    async strike({ services, load, postgres, dice }) {
      const ingest = services.named("ingest");
      const statement = dice.pick(["insert into items", "set phase = 'visible'"]);
      const reached = new Promise<void>((resolve) =>
        postgres.proxy.watch((chunk) => chunk.includes(statement) && resolve()),
      );
      const submitted = Promise.all(Kind.options.map((kind) => load.submitHealthy("south", kind, 5)));
      await reached;
      await ingest.kill();
      await sleep(dice.between(0, 2000));
      await Promise.all([ingest.start(), submitted]);
    },
  },
  {
    name: "SIGKILL of the reconciler, with a worker to rescue",
    loses: ["summary"],
    async strike(scene) {
      const { worker, release } = await catchAttempt(scene, "summary");
      const victims = [scene.services.named("reconciler"), worker];
      await Promise.all(victims.map((victim) => victim.kill()));
      release();
      await sleep(scene.dice.between(0, 3000));
      await Promise.all(victims.map((victim) => victim.start()));
    },
  },
  {
    name: "SIGSTOP of ingest and the reconciler past a lease",
    async strike(scene) {
      const victims = [scene.services.named("ingest"), scene.services.named("reconciler")];
      await midAttempt(scene, () => victims.map((victim) => victim.signal("SIGSTOP")));
      await sleep(DEFAULT_LEASE_MS + scene.dice.between(1000, 3000));
      for (const victim of victims) victim.signal("SIGCONT");
    },
  },
  {
    name: "SIGTERM of every service while Redis is down",
    async strike(scene) {
      const { redis, services, dice } = scene;
      await midAttempt(scene, dice.pick([redis.proxy.freeze, redis.proxy.cut]));
      await terminateAll(scene);
      // They start without it, too.
      await Promise.all(services.all.map((service) => service.start()));
      redis.proxy.heal();
    },
  },
  {
    name: "SIGTERM of every service while Postgres is down",
    loses: Kind.options,
    async strike(scene) {
      const { postgres, services, dice } = scene;
      await midAttempt(scene, dice.pick([postgres.proxy.freeze, postgres.proxy.cut]));
      await terminateAll(scene);
      postgres.proxy.heal();
      await Promise.all(services.all.map((service) => service.start()));
    },
  },
];
