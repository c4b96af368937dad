import { type Database, grouped, type NewObject, recordObjects, type ThumbnailResult } from "@penstock/db";
import type { Outcome, RunningAttempt } from "@penstock/lifecycle";
import { claimStore, type ObjectStore } from "@penstock/storage";
import { countWritten } from "./output-metrics.ts";
import { type OutputObject, toObjects } from "./output-objects.ts";
import type { Render } from "./rendering.ts";
import type { Stock } from "./stock.ts";
import { ownerOf } from "./store-owner.ts";

export const OUTPUT_BUSY: Outcome = {
  is: "retry",
  cause: "wait",
  reason: {
    code: "output_busy",
    message: "One of its outputs was being written or deleted by someone else.",
  },
};

export type Made = { is: "made"; result: ThumbnailResult } | Outcome;

/** Renders and writes those of `names` that the stock lacks. */
type MakeOutputs = (attempt: RunningAttempt, source: Buffer, stock: Stock, names: string[]) => Promise<Made>;

export function outputMaker(
  db: Database,
  store: ObjectStore,
  render: Render,
  lingerMs: (tenantId: string) => number,
): MakeOutputs {
  const record = grouped(
    async (items: { tenantId: string; rows: NewObject[] }[]) => {
      const recorded = await recordObjects(
        db,
        items.flatMap(({ rows }) => rows),
      );
      return items.map(({ rows }) => recorded.splice(0, rows.length));
    },
    ({ tenantId }) => lingerMs(tenantId),
  );

  /** Records, then writes. False if another attempt or a deleter has one of the keys. */
  async function write(attempt: RunningAttempt, objects: OutputObject[]): Promise<boolean> {
    await claimStore(store, ownerOf(db));
    const recorded = await record({ tenantId: attempt.item.tenantId, rows: objects.map(({ row }) => row) });
    if (recorded.includes("busy")) return false;
    const unwritten = objects.filter((_, index) => recorded[index] === "write");
    await store.put(unwritten);
    countWritten(attempt, unwritten);
    return true;
  }

  return async (attempt, source, stock, names) => {
    const { item, batch, stage } = attempt;
    const stored = new Map(stock.outputs.map((output) => [output.name, output]));
    const only = new Set(names.filter((name) => !stored.has(name)));
    const rendered = await render(attempt, source, {
      preset: batch,
      focalPoint: item.input.focalPoint,
      only,
    });
    if (!rendered.ok) return { is: "rejected", reason: rendered.reason };

    const { outputs, thumbhash, color, warnings } = rendered.value;
    if (!(await stage("store", () => write(attempt, toObjects(attempt, stock.image, outputs)))))
      return OUTPUT_BUSY;
    for (const { name, width, height, data } of outputs)
      stored.set(name, { name, width, height, bytes: data.length });
    return {
      is: "made",
      result: { thumbhash, color, warnings, outputs: names.flatMap((name) => stored.get(name) ?? []) },
    };
  };
}
