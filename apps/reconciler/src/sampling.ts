import { takeSample } from "@penstock/db";
import type { Backend } from "@penstock/lifecycle";
import { type Duty, repeat, type Service, type ServiceEnv } from "@penstock/service";

/** Several times in the shortest step of history, so that no step goes without a look. */
const INTERVAL_MS = 3000;

export async function startSampling(_service: Service<ServiceEnv>, { db, complain }: Backend): Promise<Duty> {
  return repeat(
    INTERVAL_MS,
    () => takeSample(db),
    (error) => complain("could not sample depth and throughput", error),
  );
}
