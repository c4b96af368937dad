import { type DriftCounts, type Expiry, type Finding, MAX_FINDINGS, NO_DRIFT } from "@penstock/contracts";

/** A run's report while it is being made. */
export interface Report {
  counts: DriftCounts;
  findings: Finding[];
  retention: Expiry[];
  /** The first keys of each kind. They become findings at the end, when their fate is known. */
  drifted: Record<"missing" | "damaged", string[]>;
}

export function newReport(): Report {
  return { counts: { ...NO_DRIFT }, findings: [], retention: [], drifted: { missing: [], damaged: [] } };
}

const COUNT_OF = { orphaned: "orphaned", discrepancy: "discrepancies" } as const;

/** For what no repair will change. */
export function addFinding(
  { counts, findings }: Report,
  finding: Partial<Finding> & { kind: keyof typeof COUNT_OF; message: string },
): void {
  counts[finding.outcome === "deleted" ? "deleted" : "remaining"]++;
  if (++counts[COUNT_OF[finding.kind]] > MAX_FINDINGS) return;
  findings.push({
    outcome: "reported",
    key: null,
    tenantId: null,
    itemId: null,
    ref: null,
    reason: null,
    ...finding,
  });
}

export function addDrift({ counts, drifted }: Report, kind: "missing" | "damaged", key: string): void {
  counts.remaining++;
  if (++counts[kind] <= MAX_FINDINGS) drifted[kind].push(key);
}
