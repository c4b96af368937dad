import { hash } from "node:crypto";
import type { Reason } from "@penstock/contracts";
import type { Outcome } from "@penstock/engine";
import { type Database, throughOutage } from "@penstock/postgres";
import { claimStore, type ObjectStore } from "@penstock/storage";
import { restoreObjects } from "../objects/manifest.ts";
import { imageName } from "../objects/secret-names.ts";
import { findFirstRenderings, type Repair } from "../repair/repair-rows.ts";
import { type ImageAttempt, ownerOf } from "./attempt.ts";
import type { Backlog } from "./backlog.ts";
import { toObjects } from "./output-objects.ts";
import type { PutOutputs } from "./output-writer.ts";
import type { Render } from "./rendering.ts";
import type { Sources } from "./sources.ts";

const SOURCE_CHANGED: Outcome = {
  is: "rejected",
  reason: {
    code: "source_changed",
    message:
      "The source is now another image, so the lost outputs cannot be made again. Submit it again for new URLs.",
  },
};

const RENDER_CHANGED: Reason = {
  code: "render_changed",
  message:
    "The source is the same, but this version of the encoders gives other bytes. Submit it again, or regenerate, to accept them.",
};

interface Repairer {
  /** The attempt of an item that has succeeded before: restores its image's outputs, byte for byte or not at all. */
  repair(attempt: ImageAttempt, repair: Repair): Promise<Outcome>;
  /** For a new item that needs some of the outputs in `names` restored. Gives a reason if that cannot be done. */
  restore(attempt: ImageAttempt, source: Buffer, image: string, names: string[]): Promise<Reason | undefined>;
}

interface RepairParts {
  db: Database;
  store: ObjectStore;
  render: Render;
  put: PutOutputs;
  sources: Sources;
  backlog: Backlog;
}

export function createRepairer({ db, store, render, put, sources, backlog }: RepairParts): Repairer {
  /**
   * Renders each output as it was first rendered. With `names`, a person has asked for these outputs, so
   * bytes that differ are taken too: the source and the recipe are the same, and nothing else could mend the key.
   */
  async function restore(
    attempt: ImageAttempt,
    source: Buffer,
    image: string,
    names?: string[],
  ): Promise<Reason | undefined> {
    let reason: Reason | undefined;
    const renderings = await throughOutage(() => findFirstRenderings(db, attempt.item.tenantId, image));
    for (const { variants, focalPoint, checksums } of renderings) {
      const only = new Set(Object.keys(checksums).filter((name) => names?.includes(name) ?? true));
      if (only.size === 0) continue;
      const rendered = await render(attempt, source, {
        preset: { variants },
        focalPoint: focalPoint ?? undefined,
        only,
      });
      if (!rendered.ok) {
        reason = rendered.reason;
        continue;
      }
      const objects = toObjects(attempt, image, rendered.value.outputs).filter(
        ({ name, row }) => names || row.checksum === checksums[name],
      );
      if (objects.length < only.size) reason = RENDER_CHANGED;
      await attempt.stage("store", async () => {
        await claimStore(store, ownerOf(db));
        await put(attempt, objects);
        await throughOutage(() =>
          restoreObjects(
            db,
            objects.map(({ row }) => row),
          ),
        );
      });
    }
    return reason;
  }

  /** Any source of the same bytes will do. If none has them, one that may yet answer is waited for. */
  async function findSource(
    attempt: ImageAttempt,
    { image, otherSources }: Repair,
  ): Promise<Buffer | Outcome> {
    const failures: Outcome[] = [];
    for (const input of [attempt.item.input, ...otherSources]) {
      const read = await sources.read(attempt, input);
      if (!Buffer.isBuffer(read)) failures.push(read);
      else if (imageName(attempt.batch.secret, hash("sha256", read)) === image) return read;
      else failures.push(SOURCE_CHANGED);
    }
    return failures.find((failure) => failure.is === "retry") ?? failures[0] ?? SOURCE_CHANGED;
  }

  return {
    restore,
    async repair(attempt, repair) {
      const { tenantId } = attempt.item;
      const renderings = await throughOutage(() => findFirstRenderings(db, tenantId, repair.image));
      if (renderings.length === 0) return { is: "succeeded" };
      const source = await findSource(attempt, repair);
      if (!Buffer.isBuffer(source)) return source;
      const reason = await backlog.holding(tenantId, source, () => restore(attempt, source, repair.image));
      return reason ? { is: "rejected", reason } : { is: "succeeded" };
    },
  };
}
