import { openBackend, RetryEnv } from "@penstock/lifecycle";
import { runService, ServiceEnv, together } from "@penstock/service";
import { startGauges } from "./gauges.ts";
import { startReconciling } from "./reconciling.ts";
import { startRescue } from "./rescue.ts";
import { startSampling } from "./sampling.ts";
import { startWebhooks } from "./webhooks.ts";

const Config = ServiceEnv.extend(RetryEnv.shape);

await runService("reconciler", Config, async (service) => {
  const backend = await openBackend(service);
  const duties = await Promise.all([
    startRescue(backend, service.config, service.log),
    startReconciling(service, backend),
    startWebhooks(service, backend),
    startSampling(backend),
    startGauges(backend),
  ]);
  return {
    checks: { postgres: backend.db.ping, redis: backend.queues.ping },
    async stop() {
      await together(duties).stop();
      await backend.close();
    },
  };
});
