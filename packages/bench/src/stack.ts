import type { Batch, Kind, ReconcileRequest } from "@penstock/contracts";
import { type System, type SystemOptions, startSystem, type TestTenant } from "@penstock/testkit/system";
import { seconds } from "./measure.ts";

/** Runs a scenario's body on a stack of its own. */
export async function* onStack<T>(
  options: SystemOptions,
  body: (system: System) => AsyncIterable<T>,
): AsyncGenerator<T> {
  const system = await startSystem(options);
  try {
    yield* body(system);
  } finally {
    await system.stop();
  }
}

export const catalogueOf = (urls: string[]): string =>
  `id,url\n${urls.map((url, n) => `SKU-${n},${url}\n`).join("")}`;

/** A time for work that did not all succeed would mean nothing. */
async function succeeded(tenant: Pick<TestTenant, "wait">, batchId: string): Promise<Batch> {
  const batch = await tenant.wait(batchId);
  if (batch.status !== "succeeded")
    throw new Error(`a batch ended as ${batch.status}: ${JSON.stringify(batch.counts)}`);
  return batch;
}

/** From the first byte of the file to the last item's end. */
export async function timeImport(
  tenant: TestTenant,
  kind: Kind,
  file: string,
): Promise<{ time: number; batchId: string }> {
  let batchId = "";
  const time = await seconds(async () => {
    batchId = (await tenant.import(file, { kind })).id;
    await succeeded(tenant, batchId);
  });
  return { time, batchId };
}

/** Throws unless the run looked at `objects` or more, and left no drift. */
export async function reconcile(
  { admin }: System,
  request: ReconcileRequest,
  objects: number,
): Promise<void> {
  const { counts } = await admin.reconciliations.wait((await admin.reconciliations.start(request)).id);
  if (counts.expected < objects || counts.remaining > 0) throw new Error(JSON.stringify(counts));
}
