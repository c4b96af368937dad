import { setFlagsFromString } from "node:v8";
import { Limits } from "@penstock/contracts";
import { openBackend, startWorker } from "@penstock/engine";
import { createRenderer } from "@penstock/imaging";
import { createSourceFetcher } from "@penstock/outbound";
import { readEnv, runService } from "@penstock/service";
import { openStore } from "@penstock/storage";
import { thumbnailHandler } from "@penstock/thumbnails/worker";
import { Config } from "./config.ts";

// V8 counts pixel buffers as growth of its small heap, and would collect all of it after every second image. With
// this flag product photos take 9% less time (`pnpm bench --beside`, 7 runs). NODE_OPTIONS does not accept it.
setFlagsFromString("--heap-growing-percent=400");

await runService("thumbnail-worker", Config, async (service) => {
  const { config } = service;
  const limits = readEnv(Limits);
  const store = await openStore(config.PENSTOCK_STORAGE_URL);
  const renderer = createRenderer({
    maxPixels: limits.imagePixels,
    concurrency: config.PENSTOCK_RENDER_CONCURRENCY,
  });
  const fetcher = createSourceFetcher({
    allowed: config.PENSTOCK_ALLOW_SOURCES,
    maxBytes: limits.imageBytes,
    timeoutMs: config.PENSTOCK_FETCH_TIMEOUT_SECONDS * 1000,
  });
  const backend = await openBackend(service);
  const handler = thumbnailHandler({
    backend,
    store,
    renderer,
    fetcher,
    hostConnections: config.PENSTOCK_HOST_CONNECTIONS,
    overflow: {
      attempts: config.PENSTOCK_SLOW_FETCHES,
      bytes: config.PENSTOCK_SLOW_FETCH_BYTES,
      passes: Math.ceil(config.PENSTOCK_THUMBNAIL_SLOTS / 4),
    },
  });
  return startWorker(service, backend, config.PENSTOCK_THUMBNAIL_SLOTS, handler);
});
