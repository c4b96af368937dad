import type { Kind, ReconcileRequest } from "@penstock/contracts";
import type { System, TestTenant } from "@penstock/testkit/system";

export const catalogueOf = (urls: string[]): string =>
  `id,url\n${urls.map((url, n) => `SKU-${n},${url}\n`).join("")}`;

/** Times an import from the file's first byte to the last item's end. Throws unless every item succeeds. */
export async function timeImport(
  tenant: TestTenant,
  kind: Kind,
  file: string,
): Promise<{ time: number; batchId: string }> {
  const start = performance.now();
  const { id, status, counts } = await tenant.wait((await tenant.import(file, { kind })).id);
  if (status !== "succeeded") throw new Error(`a batch ended as ${status}: ${JSON.stringify(counts)}`);
  return { time: (performance.now() - start) / 1000, batchId: id };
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
