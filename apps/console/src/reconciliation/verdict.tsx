import type { Reconciliation } from "@penstock/contracts";
import type { ReactNode } from "react";
import { Dot, State } from "../parts/states.tsx";
import { COLOURS } from "../theme.ts";

export function Verdict({ report: { status, counts } }: { report: Reconciliation }): ReactNode {
  if (status !== "finished") return <State is={status} />;
  if (counts.remaining > 0) return <Dot colour={COLOURS.partial}>drift remains</Dot>;
  const found = counts.missing + counts.damaged + counts.orphaned > 0;
  return <Dot colour={COLOURS.succeeded}>{found ? "repaired" : "no drift"}</Dot>;
}

export function describeRun({ trigger, dryRun, deep, prune, rebuild }: Reconciliation): string {
  const options = [dryRun && "dry run", deep && "deep", prune && "prune", rebuild && "rebuild"];
  return [trigger === "schedule" ? "scheduled" : "requested", ...options].filter(Boolean).join(", ");
}
