import { ok } from "node:assert/strict";
import type { Fault } from "../fault.ts";
import type { Subject } from "../subjects.ts";

const SENDERS = 20;
const MB = 1024 * 1024;

export const FLOOD_FAULTS: Fault[] = [
  {
    name: "a flood of large bodies",
    async strike({ load, services, dice }) {
      // These documents are too large and so rejected, which keeps the workers out of it.
      const text = "é".padEnd(dice.between(6, 12) * MB, " late");
      const flood = Array.from({ length: SENDERS }, async (_, n) => {
        const large: Subject = { request: { ref: `large-${n}`, text }, fates: ["rejected"] };
        await load.submit(dice.pick(["north", "south"]), "summary", [
          large,
          await load.subjects.healthy("summary"),
        ]);
      });
      await Promise.all(flood);
      ok(services.named("ingest").isRunning(), "ingest died");
    },
  },
];
