import { outputKey } from "@penstock/contracts";
import { type Database, grouped, type NewObject, recordObjects, type ThumbnailResult } from "@penstock/db";
import type { Renderer, Rendering } from "@penstock/imaging";
import type { Attempt, Outcome } from "@penstock/lifecycle";
import { IMMUTABLE, type ObjectStore } from "@penstock/storage";
import { LRUCache } from "lru-cache";
import { countWritten } from "./output-metrics.ts";
import { type Sources, sha256, UPLOAD_GONE } from "./sources.ts";
import type { Stock } from "./stock.ts";

const WATERMARK_CACHE_BYTES = 64 * 1024 * 1024;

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
export type MakeOutputs = (attempt: Attempt, source: Buffer, stock: Stock, names: string[]) => Promise<Made>;

export function outputMaker(
  db: Database,
  store: ObjectStore,
  renderer: Renderer,
  sources: Sources,
): MakeOutputs {
  const record = grouped(async (groups: NewObject[][]) => {
    const recorded = await recordObjects(db, groups.flat());
    return groups.map((group) => recorded.splice(0, group.length));
  });
  const watermarkCache = new LRUCache<string, Buffer>({
    maxSize: WATERMARK_CACHE_BYTES,
    sizeCalculation: (bytes) => bytes.length,
  });

  async function readWatermarks(attempt: Attempt): Promise<Map<string, Buffer> | undefined> {
    const watermarks = new Map<string, Buffer>();
    for (const id of Object.values(attempt.batch.variants).flatMap(
      (variant) => variant.watermark?.upload ?? [],
    )) {
      const key = `${attempt.item.tenantId} ${id}`;
      const bytes = watermarkCache.get(key) ?? (await sources.readUpload(attempt, id));
      if (!bytes) return undefined;
      watermarkCache.set(key, bytes);
      watermarks.set(id, bytes);
    }
    return watermarks;
  }

  /** Records, then writes. False if another attempt or a deleter has one of the keys. */
  async function write(attempt: Attempt, image: string, outputs: Rendering["outputs"]): Promise<boolean> {
    const { item } = attempt;
    const objects = outputs.map(({ name, format, width, height, data }) => {
      const key = outputKey(item.tenantId, image, name);
      const row = { key, bytes: data.length, checksum: sha256(data), width, height, itemId: item.id };
      return { row, object: { name, key, data, contentType: `image/${format}`, cacheControl: IMMUTABLE } };
    });
    const recorded = await record(objects.map(({ row }) => row));
    if (recorded.includes("busy")) return false;
    const unwritten = objects.filter((_, index) => recorded[index] === "write").map(({ object }) => object);
    await store.put(unwritten);
    countWritten(attempt, unwritten);
    return true;
  }

  return async (attempt, source, stock, names) => {
    const { item, batch, signal, stage } = attempt;
    const watermarks = await readWatermarks(attempt);
    if (!watermarks) return UPLOAD_GONE;
    const stored = new Map(stock.outputs.map((output) => [output.name, output]));
    const only = new Set(names.filter((name) => !stored.has(name)));
    const { focalPoint } = item.input;
    const rendered = await renderer.render({
      source,
      preset: batch,
      focalPoint,
      watermarks,
      only,
      tenant: item.tenantId,
      signal,
      stage,
    });
    if (!rendered.ok) return { is: "rejected", reason: rendered.reason };

    const { outputs, thumbhash, color, warnings } = rendered.value;
    signal.throwIfAborted();
    if (!(await stage("store", () => write(attempt, stock.image, outputs)))) return OUTPUT_BUSY;
    for (const { name, width, height, data } of outputs)
      stored.set(name, { name, width, height, bytes: data.length });
    return {
      is: "made",
      result: { thumbhash, color, warnings, outputs: names.flatMap((name) => stored.get(name) ?? []) },
    };
  };
}
