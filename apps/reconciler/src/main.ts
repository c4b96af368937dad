import { openBackend } from "@penstock/engine";
import { DutiesEnv, startDuties } from "@penstock/engine/duties";
import { runService, ServiceEnv } from "@penstock/service";
import { openStore } from "@penstock/storage";
import { summaryKind } from "@penstock/summaries";
import { ObjectsEnv, thumbnailKind } from "@penstock/thumbnails";

const Config = ServiceEnv.extend(DutiesEnv.shape).extend(ObjectsEnv.shape);

await runService("reconciler", Config, async (service) => {
  const { config, log, stopping } = service;
  const store = await openStore(config.PENSTOCK_STORAGE_URL);
  const backend = await openBackend(service);
  const kinds = { thumbnail: thumbnailKind(store, config), summary: summaryKind };
  const duties = await startDuties({ ...backend, kinds, log, signal: stopping }, config);
  return {
    checks: { postgres: backend.db.ping, redis: backend.queues.ping },
    async stop() {
      await duties.stop();
      await Promise.all([store.close(), backend.close()]);
    },
  };
});
