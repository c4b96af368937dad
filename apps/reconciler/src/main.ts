import { openBackend, RetryEnv } from "@penstock/lifecycle";
import { runService, ServiceEnv } from "@penstock/service";
import { startRescue } from "./rescue.ts";

const Config = ServiceEnv.extend(RetryEnv.shape);

await runService("reconciler", Config, async (service) => {
  const backend = await openBackend(service);
  const rescue = startRescue(backend, service.config, service.log);
  return {
    checks: { postgres: backend.db.ping, redis: backend.queues.ping },
    async stop() {
      await rescue.stop();
      await backend.close();
    },
  };
});
