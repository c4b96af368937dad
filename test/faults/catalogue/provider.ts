import { deepStrictEqual } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@penstock/testkit/until";
import type { Fault, Scene } from "../fault.ts";
import { FORBIDDEN } from "../load.ts";

/** As long as a document's five failures would take. */
const OUTAGE_MS = 30_000;
const RESUME_MS = 15_000;
/** Longer than a call is given when it must be cut off. */
const SLOW_ANSWER_MS = 7000;

async function waitsForProvider({ sql }: Scene): Promise<boolean> {
  return (
    (await sql("select from items where state = 'blocked' and reason->>'code' like 'provider%' limit 1"))
      .length > 0
  );
}

export const PROVIDER_FAULTS: Fault[] = [
  {
    name: "the provider failing every call for 30 seconds",
    async strike(scene) {
      const { subjects } = scene.load;
      await scene.load.submitHealthy("north", "summary", 30);
      await sleep(scene.dice.between(0, 500));
      subjects.setOutage(scene.dice.pick(["overloaded", "server_error", "bad_request"] as const));
      await scene.load.submitHealthy("south", "summary", 5);
      await sleep(OUTAGE_MS);
      await until("documents to be blocked", () => waitsForProvider(scene));
      subjects.setOutage(undefined);
      await until("them to resume", async () => !(await waitsForProvider(scene)), RESUME_MS);
    },
  },
  {
    name: "the provider forbidding 200 documents of one tenant",
    async strike(scene) {
      const { load, sql } = scene;
      const client = await load.addTenant(FORBIDDEN);
      const documents = Array.from({ length: 200 }, load.subjects.forbidden);
      const batchId = await load.submit(FORBIDDEN, "summary", documents);
      await until("the tenant to be blocked", () => waitsForProvider(scene));
      for (const tenant of ["north", FORBIDDEN]) {
        const good = await load.submitHealthy(tenant, "summary", 3);
        const done = "select from batches where id = $1 and succeeded = 3";
        await until(`good documents of ${tenant}`, async () => (await sql(done, [good])).length > 0);
      }
      await sleep(scene.dice.between(0, 5000));
      await client.batches.cancel(batchId);

      const troubled = `
        select distinct tenant_id as tenant from transitions t join items i on i.id = item_id
        where t.reason->>'code' like 'provider%'`;
      deepStrictEqual(await sql(troubled), [{ tenant: FORBIDDEN }]);
    },
  },
  {
    name: "a cancel while the provider is slow to answer",
    async strike({ load, dice }) {
      let asked = 0;
      const answerSlowly = (): Promise<void> => {
        asked++;
        return sleep(SLOW_ANSWER_MS);
      };
      const client = await load.addTenant("hasty");
      const documents = await Promise.all(
        Array.from({ length: 40 }, () => load.subjects.healthy("summary", answerSlowly)),
      );
      for (const { fates } of documents) fates.push("cancelled");
      const batchId = await load.submit("hasty", "summary", documents);
      const calls = dice.between(1, 10);
      await until("calls to be in flight", () => asked >= calls);
      await client.batches.cancel(batchId);
      await client.wait(batchId);
    },
  },
];
