import { test } from "vitest";
import { FAULTS } from "./catalogue/index.ts";
import { runRound } from "./round.ts";

// Each round has its own servers and mostly waits for leases, so several run side by side.
test.concurrent.for(FAULTS.map((fault) => [fault.name, fault]))(
  "every promise holds after %s",
  { timeout: 400_000 },
  ([, fault]) => runRound(fault, "1"),
);
