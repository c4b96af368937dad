import { rmSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@penstock/testkit/until";
import { type Fault, midAttempt, untilReason } from "../fault.ts";
import { TEMP_FOLDER } from "../stores.ts";

/** Permission bits would not stop root. False if a worker was quicker to make the folder again. */
function replaceWithFile(folder: string): boolean {
  try {
    rmSync(folder, { recursive: true, force: true });
    writeFileSync(folder, "");
    return true;
  } catch {
    return false;
  }
}

export const STORAGE_FAULTS: Fault[] = [
  {
    name: "S3 half-open",
    store: "s3",
    async strike(scene) {
      await midAttempt(scene, () => scene.store.proxy?.freeze());
      await untilReason(scene, "storage_unavailable");
      scene.store.proxy?.heal();
    },
  },
  {
    name: "S3 refusing connections",
    store: "s3",
    async strike(scene) {
      await midAttempt(scene, () => scene.store.proxy?.cut());
      await untilReason(scene, "storage_unavailable");
      await sleep(scene.dice.between(2000, 6000));
      scene.store.proxy?.heal();
    },
  },
  {
    name: "the storage folder refusing writes for more attempts than an item may fail",
    async strike(scene) {
      const temp = join(scene.objects, TEMP_FOLDER);
      await midAttempt(scene, () => until("the folder to be replaced", () => replaceWithFile(temp)));
      const query = "select from items where attempt > 5 and reason->>'code' = 'storage_unavailable'";
      await until("a sixth attempt", async () => (await scene.sql(query)).length > 0, 120_000);
      await rm(temp);
    },
  },
];
