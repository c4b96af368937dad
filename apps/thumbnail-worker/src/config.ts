import { availableParallelism } from "node:os";
import { RetryEnv } from "@penstock/engine";
import { AllowedRanges } from "@penstock/outbound";
import { positive, ServiceEnv } from "@penstock/service";
import { StorageUrl } from "@penstock/storage";
import type * as z from "zod";

export const Config = ServiceEnv.extend(RetryEnv.shape).extend({
  PENSTOCK_STORAGE_URL: StorageUrl,
  PENSTOCK_ALLOW_SOURCES: AllowedRanges,
  PENSTOCK_THUMBNAIL_SLOTS: positive(Math.max(32, 8 * availableParallelism())),
  PENSTOCK_SLOW_FETCHES: positive(2048),
  PENSTOCK_SLOW_FETCH_BYTES: positive(256 * 1024 * 1024),
  // One more than the cores, since each image leaves its core idle between steps.
  PENSTOCK_RENDER_CONCURRENCY: positive(availableParallelism() + 1),
  PENSTOCK_HOST_CONNECTIONS: positive(16),
  PENSTOCK_FETCH_TIMEOUT_SECONDS: positive(30),
});
export type Config = z.infer<typeof Config>;
