import type { System } from "@penstock/testkit/system";
import { until } from "@penstock/testkit/until";
import { newProvider, newTexts } from "../documents.ts";
import { seconds } from "../measure.ts";
import { newStack } from "../resources.ts";
import { type Scenario, under } from "../scenario.ts";

const FORBIDDEN = "Forbidden.";
const TRIES = 5;

async function submitForbidden(system: System): Promise<void> {
  const tenant = await system.tenant({ profile: "mock" });
  const items = newTexts(200).map((text, n) => ({ ref: `T-${n}`, text: `${FORBIDDEN} ${text}` }));
  const { id } = await tenant.submit({ kind: "summary", items });
  await until("the tenant to be blocked", async () => (await tenant.batches.get(id)).counts.blocked > 0);
}

/** To its end: a batch that is blocked on the way has not ended. */
async function timeOneDocument(system: System): Promise<number> {
  const tenant = await system.tenant({ profile: "mock" });
  const items = newTexts(1).map((text) => ({ ref: "T", text }));
  return seconds(async () => {
    const { id } = await tenant.submit({ kind: "summary", items });
    await until("the document", async () => (await tenant.batches.get(id)).status === "succeeded");
  });
}

export const forbiddenTenant: Scenario = async function* () {
  const { profiles } = await newProvider({
    behave: ({ text }) => (text.startsWith(FORBIDDEN) ? "forbidden" : "ok"),
  });
  const system = await newStack({ profiles });
  for (const [tenants, beside] of [
    [1, "a tenant"],
    [2, "two tenants"],
  ] as const) {
    const times: number[] = [];
    for (let n = 0; n < TRIES; n++) {
      await Promise.all(Array.from({ length: tenants }, () => submitForbidden(system)));
      times.push(await timeOneDocument(system));
    }
    const what = `one document, beside ${beside} with 200 that get 403; slowest of ${TRIES}`;
    yield under(what, Math.max(...times), 5, " s");
  }
};
