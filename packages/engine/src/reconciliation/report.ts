import { type Finding, MAX_FINDINGS, type Reconciliation } from "@penstock/contracts";

/** A run's report while it is being made. */
export type Report = Pick<Reconciliation, "counts" | "findings" | "retention">;

const COUNT_OF = { orphaned: "orphaned", discrepancy: "discrepancies" } as const;

/** Adds a finding whose outcome is known already. */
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
