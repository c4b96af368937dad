import { takeSample } from "@penstock/db";
import type { Backend } from "@penstock/lifecycle";
import { type Duty, repeat } from "@penstock/service";

/** Several times in the shortest step of history, so that no step goes without a look. */
const INTERVAL_MS = 3000;

export function startSampling({ db, complain }: Backend): Duty {
  return repeat(
    INTERVAL_MS,
    () => takeSample(db),
    (error) => complain("could not sample depth and throughput", error),
  );
}
