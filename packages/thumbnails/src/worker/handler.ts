import { outputKey } from "@penstock/contracts";
import type { Backend, Handled, Handler, Outcome } from "@penstock/engine";
import type { Renderer } from "@penstock/imaging";
import { planOutputs } from "@penstock/imaging/plan";
import type { SourceFetcher } from "@penstock/outbound";
import { type Queryable, sql, throughOutage } from "@penstock/postgres";
import { type ObjectStore, StorageError, WrongStore } from "@penstock/storage";
import { type Source, saveSources } from "../images.ts";
import { commitObjects } from "../objects/manifest.ts";
import { countByVariant } from "../output-counts.ts";
import { findRepair } from "../repair/repair-rows.ts";
import type { ThumbnailOptions } from "../stored-shapes.ts";
import { createAdmission } from "./admission.ts";
import type { ImageAttempt, ImageColumns } from "./attempt.ts";
import { createBacklog } from "./backlog.ts";
import { type Existing, existingOutputsFinder } from "./existing-outputs.ts";
import { createBodyMemory } from "./hosts/body-memory.ts";
import { hostGates } from "./hosts/host-gates.ts";
import { hostRequests } from "./hosts/requests.ts";
import { watchSlowHosts } from "./hosts/slow-hosts.ts";
import { countReused } from "./output-metrics.ts";
import { outputWriter } from "./output-writer.ts";
import { type Made, OUTPUT_BUSY, outputMaker } from "./outputs.ts";
import { attemptRenderer } from "./rendering.ts";
import { createRepairer } from "./repair.ts";
import { sharedWork } from "./shared-work.ts";
import { createSources, type Obtained } from "./sources.ts";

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
  /** What attempts may use once they have left their slots to wait for slow hosts. */
  overflow: { attempts: number; bytes: number; passes: number };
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
  overflow,
}: ThumbnailParts): Handler<ThumbnailOptions, ImageColumns, Effect> {
  const { db } = backend;
  const gates = backend.queues.gates("thumbnail");
  const backlog = createBacklog();
  const ofHosts = hostGates(gates, hostConnections);
  const slowHosts = watchSlowHosts(createBodyMemory(overflow.bytes, overflow.passes));
  const hosts = hostRequests(fetcher, ofHosts, slowHosts);
  const admission = createAdmission(ofHosts, backlog, slowHosts);
  const findExisting = existingOutputsFinder(db);
  const sources = createSources(db, store, hosts, findExisting);
  const render = attemptRenderer(renderer, sources);
  const writer = outputWriter(backend, store);
  const makeOutputs = outputMaker(db, store, render, writer.put);
  const repairer = createRepairer({ db, store, render, put: writer.put, sources, backlog });
  const sharingSource = sharedWork<Handled<Effect>>(hosts.follow);
  const sharingImage = sharedWork<Made>();

  async function make(
    attempt: ImageAttempt,
    bytes: Buffer,
    existing: Existing,
    names: string[],
  ): Promise<Made> {
    if (!existing.needsRepair) return makeOutputs(attempt, bytes, existing, names);
    const reason = await repairer.restore(attempt, bytes, existing.image, names);
    if (reason) return { is: "rejected", reason };
    const restored = await findExisting(attempt.item.tenantId, existing.image, names);
    return restored.result
      ? { is: "made", result: restored.result }
      : makeOutputs(attempt, bytes, restored, names);
  }

  async function complete(
    attempt: ImageAttempt,
    { existing, bytes }: Obtained,
    names: string[],
  ): Promise<Made> {
    if (existing.result) return { is: "made", result: existing.result };
    if (!bytes) throw new Error("outputs are missing, but the source was not read");
    return backlog.holding(attempt.item.tenantId, bytes, () =>
      sharingImage(`${existing.image} ${names}`, attempt, () => make(attempt, bytes, existing, names)),
    );
  }

  async function produce(attempt: ImageAttempt, names: string[]): Promise<Handled<Effect>> {
    const obtained = await sources.obtain(attempt, names);
    if (obtained.is !== "obtained") return obtained;
    const made = await complete(attempt, obtained, names);
    if (made.is !== "made") return made;

    const { image } = obtained.existing;
    const keys = names.map((name) => outputKey(attempt.item.tenantId, image, name));
    return {
      is: "succeeded",
      contentName: image,
      result: made.result,
      effect: { keys, source: obtained.source },
    };
  }

  return {
    name: "thumbnail",
    columns: sql`i.input`,
    countItems: countByVariant,
    drainMs: 3000,
    overflow: overflow.attempts,
    admit: admission.admit,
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
      await writer.close();
      await Promise.all([fetcher.close(), renderer.close(), store.close()]);
    },
  };
}
