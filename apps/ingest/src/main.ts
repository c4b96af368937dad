import { setFlagsFromString } from "node:v8";
import { Limits } from "@penstock/contracts";
import { openBackend, watchBatches } from "@penstock/engine";
import { createAdmission } from "@penstock/intake";
import { readEnv, runService } from "@penstock/service";
import { openStore } from "@penstock/storage";
import { summaryKind } from "@penstock/summaries";
import { createOutputReader, thumbnailKind } from "@penstock/thumbnails";
import { Config } from "./config.ts";
import { createApp } from "./http/app.ts";
import { serve } from "./http/server.ts";
import { ROUTES } from "./routes/index.ts";

// On a large machine V8 lets garbage grow to four times what is live before it collects. With this, the thread that
// parses a 39 MB request took 125 MB in place of 238.
setFlagsFromString("--heap-growing-percent=20");

await runService("ingest", Config, async (service) => {
  const { config } = service;
  const limits = readEnv(Limits);
  const store = await openStore(config.PENSTOCK_STORAGE_URL);
  const backend = await openBackend(service);
  const kinds = { thumbnail: thumbnailKind(store, config), summary: summaryKind };
  const watcher = watchBatches({ ...backend, kinds });
  const admission = createAdmission(1000 * config.PENSTOCK_BODY_WAIT_SECONDS, service.stopping);
  const readOutput = createOutputReader({ ...backend, store });
  const app = createApp(
    { ...service, ...backend, kinds, store, readOutput, limits, admission, watcher },
    ROUTES,
  );
  const server = await serve(app, config.PENSTOCK_HOST, config.PENSTOCK_PORT);

  return {
    url: server.url,
    // Not Redis: batches are accepted without it.
    checks: { postgres: backend.db.ping },
    async stop() {
      await server.close();
      await Promise.all([watcher.close(), store.close(), backend.close()]);
    },
  };
});
