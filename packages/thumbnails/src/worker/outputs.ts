import type { Outcome } from "@penstock/engine";
import { type Database, grouped } from "@penstock/postgres";
import { claimStore, type ObjectStore } from "@penstock/storage";
import { type NewObject, recordObjects } from "../objects/manifest.ts";
import type { ThumbnailResult } from "../stored-shapes.ts";
import { type ImageAttempt, ownerOf } from "./attempt.ts";
import type { Existing } from "./existing-outputs.ts";
import { type OutputObject, toObjects } from "./output-objects.ts";
import type { PutOutputs } from "./output-writer.ts";
import type { Render } from "./rendering.ts";

export const OUTPUT_BUSY: Outcome = {
  is: "retry",
  cause: "wait",
  reason: {
    code: "output_busy",
    message: "One of its outputs was being written or deleted by someone else.",
  },
};

export type Made = { is: "made"; result: ThumbnailResult } | Outcome;

/** Renders and writes those of `names` that do not exist yet. */
type MakeOutputs = (
  attempt: ImageAttempt,
  source: Buffer,
  existing: Existing,
  names: string[],
) => Promise<Made>;

export function outputMaker(db: Database, store: ObjectStore, render: Render, put: PutOutputs): MakeOutputs {
  const record = grouped(async (rowsOfItems: NewObject[][]) => {
    const recorded = await recordObjects(db, rowsOfItems.flat());
    return rowsOfItems.map((rows) => recorded.splice(0, rows.length));
  });

  /** Records, then writes. False if another attempt or a deleter has one of the keys. */
  async function write(attempt: ImageAttempt, objects: OutputObject[]): Promise<boolean> {
    await claimStore(store, ownerOf(db));
    const recorded = await record(objects.map(({ row }) => row));
    if (recorded.includes("busy")) return false;
    const unwritten = objects.filter((_, index) => recorded[index] === "write");
    await put(attempt, unwritten);
    return true;
  }

  return async (attempt, source, existing, names) => {
    const { item, batch, stage } = attempt;
    const stored = new Map(existing.outputs.map((output) => [output.name, output]));
    const only = new Set(names.filter((name) => !stored.has(name)));
    const rendered = await render(attempt, source, {
      preset: batch,
      focalPoint: item.input.focalPoint,
      only,
    });
    if (!rendered.ok) return { is: "rejected", reason: rendered.reason };

    const { outputs, thumbhash, color, warnings } = rendered.value;
    if (!(await stage("store", () => write(attempt, toObjects(attempt, existing.image, outputs)))))
      return OUTPUT_BUSY;
    for (const { name, width, height, data } of outputs)
      stored.set(name, { name, width, height, bytes: data.length });
    return {
      is: "made",
      result: { thumbhash, color, warnings, outputs: names.flatMap((name) => stored.get(name) ?? []) },
    };
  };
}
