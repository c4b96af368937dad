import type { Backend } from "@penstock/lifecycle";
import type { Duty, Service, ServiceEnv } from "@penstock/service";

export async function startWebhooks(_service: Service<ServiceEnv>, _backend: Backend): Promise<Duty> {
  return { stop: async () => {} };
}
