import { openBackend, RetryEnv, startWorker } from "@penstock/engine";
import { ConfigError, positive, runService, ServiceEnv } from "@penstock/service";
import { openModels, summaryHandler } from "@penstock/summaries/worker";
import { loadProfiles } from "@penstock/summarizers/plan";
import * as z from "zod";

const Config = ServiceEnv.extend(RetryEnv.shape).extend({
  PENSTOCK_PROFILES: z.string().optional(),
  PENSTOCK_SUMMARY_SLOTS: positive(1024),
  PENSTOCK_PROBE_MS: positive(3000),
});

await runService("summary-worker", Config, async (service) => {
  const { config, log } = service;
  const profiles = await loadProfiles(config.PENSTOCK_PROFILES).catch((error: Error) => {
    throw new ConfigError(error.message);
  });
  const models = await openModels(profiles, process.env);
  const backend = await openBackend(service);
  return startWorker(
    service,
    backend,
    config.PENSTOCK_SUMMARY_SLOTS,
    await summaryHandler(backend, models, config.PENSTOCK_PROBE_MS, log),
  );
});
