import { outputKey } from "@penstock/contracts";
import {
  commitObjects,
  findRepair,
  type Queryable,
  type Source,
  saveSources,
  throughOutage,
} from "@penstock/db";
import { planOutputs, type Renderer } from "@penstock/imaging";
import type { Backend, Handled, Handler, Outcome, RunningAttempt } from "@penstock/lifecycle";
import type { SourceFetcher } from "@penstock/outbound";
import { type ObjectStore, StorageError, WrongStore } from "@penstock/storage";
import { createAdmission } from "./admission.ts";
import { createBacklog } from "./backlog.ts";
import { countReused } from "./output-metrics.ts";
import { type Made, OUTPUT_BUSY, outputMaker } from "./outputs.ts";
import { attemptRenderer } from "./rendering.ts";
import { createRepairer } from "./repair.ts";
import { sharedWork } from "./shared-work.ts";
import { createSources, type Obtained } from "./sources.ts";
import { type Stock, stockTaker } from "./stock.ts";

/** Written with an item's success. */
interface Effect {
  keys: string[];
  source: Source | undefined;
}

interface ThumbnailParts {
  backend: Backend;
  store: ObjectStore;
  renderer: Renderer;
  fetcher: SourceFetcher;
  hostConnections: number;
}

function storageDown(error: StorageError): Outcome {
  const message =
    error instanceof WrongStore
      ? error.message
      : "The object store could not be used. The worker's log says why.";
  return { is: "retry", cause: "wait", reason: { code: "storage_unavailable", message } };
}

async function commit(tx: Queryable, effects: Effect[]): Promise<(Outcome | undefined)[]> {
  const usable = await commitObjects(
    tx,
    effects.flatMap((effect) => effect.keys),
  );
  await saveSources(
    tx,
    effects.flatMap((effect) => effect.source ?? []),
  );
  return effects.map(({ keys }) => (keys.every((key) => usable.has(key)) ? undefined : OUTPUT_BUSY));
}

export function thumbnailHandler({
  backend,
  store,
  renderer,
  fetcher,
  hostConnections,
}: ThumbnailParts): Handler<Effect> {
  const { db } = backend;
  const gates = backend.queues.gates("thumbnail");
  const backlog = createBacklog();
  const admission = createAdmission(gates, backlog, hostConnections);
  const takeStock = stockTaker(db);
  const sources = createSources(db, store, fetcher, takeStock);
  const render = attemptRenderer(renderer, sources);
  const makeOutputs = outputMaker(db, store, render, backlog.lingerMs);
  const repairer = createRepairer({ db, store, render, sources, backlog });
  const sharingSource = sharedWork<Handled<Effect>>();
  const sharingImage = sharedWork<Made>();

  async function make(attempt: RunningAttempt, bytes: Buffer, stock: Stock, names: string[]): Promise<Made> {
    if (!stock.needsRepair) return makeOutputs(attempt, bytes, stock, names);
    const reason = await repairer.restore(attempt, bytes, stock.image, names);
    if (reason) return { is: "rejected", reason };
    const restored = await takeStock(attempt.item.tenantId, stock.image, names);
    return restored.result
      ? { is: "made", result: restored.result }
      : makeOutputs(attempt, bytes, restored, names);
  }

  async function complete(
    attempt: RunningAttempt,
    { stock, bytes }: Obtained,
    names: string[],
  ): Promise<Made> {
    if (stock.result) return { is: "made", result: stock.result };
    if (!bytes) throw new Error("outputs are missing, but the source was not read");
    return backlog.holding(attempt.item.tenantId, bytes, () =>
      sharingImage(`${stock.image} ${names}`, attempt, () => make(attempt, bytes, stock, names)),
    );
  }

  async function produce(attempt: RunningAttempt, names: string[]): Promise<Handled<Effect>> {
    const obtained = await sources.obtain(attempt, names);
    if (obtained.is !== "obtained") return obtained;
    const made = await complete(attempt, obtained, names);
    if (made.is !== "made") return made;

    const { image } = obtained.stock;
    const keys = names.map((name) => outputKey(attempt.item.tenantId, image, name));
    return { is: "succeeded", image, result: made.result, effect: { keys, source: obtained.source } };
  }

  return {
    kind: "thumbnail",
    drainMs: 3000,
    admit: admission.admit,
    lingerMs: backlog.lingerMs,
    commit,
    async run(attempt) {
      const { id, batchId, input, round } = attempt.item;
      const names = planOutputs(attempt.batch, input.focalPoint).map((output) => output.name);
      try {
        const repair = round > 1 && (await throughOutage(() => findRepair(db, id)));
        if (repair) return await repairer.repair(attempt, repair);
        const work = `${batchId} ${input.url ?? input.upload} ${names}`;
        const outcome = await sharingSource(work, attempt, () => produce(attempt, names));
        if (outcome.is === "succeeded") countReused(attempt, names);
        return outcome;
      } catch (error) {
        if (!(error instanceof StorageError)) throw error;
        backend.complain("the object store is unavailable", error);
        admission.storageFailed();
        return storageDown(error);
      }
    },
    async close() {
      gates.close();
      await Promise.all([fetcher.close(), renderer.close(), store.close()]);
    },
  };
}
