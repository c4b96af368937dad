import type { Client } from "@penstock/client";
import {
  type Expiry,
  type Finding,
  MAX_FINDINGS,
  type ReconcileRequest,
  type Reconciliation,
} from "@penstock/contracts";
import { CommandError, EXIT } from "../failures.ts";
import { commandLine, type Globals } from "../globals.ts";
import { asOperator } from "../session.ts";
import { counted, number } from "../terminal/format.ts";
import { note, print, printJson, printJsonWithList, printStream } from "../terminal/output.ts";
import { startProgress } from "../terminal/progress.ts";
import { type Column, table } from "../terminal/table.ts";
import { oneLine } from "../terminal/text.ts";

/** Restored objects need nothing from the reader, so only a few are shown. */
const SHOWN_RESTORED = 20;
const SLOW_START_MS = 10_000;

const COLUMNS: Column<Finding>[] = [
  { title: "found", cell: ({ kind }) => kind },
  { title: "outcome", cell: ({ outcome }) => outcome },
  { title: "ref", cell: ({ ref }) => ref ?? "" },
  { title: "object", cell: ({ key, tenantId }) => key ?? `(tenant ${tenantId})` },
  { title: "why", cell: ({ reason, message }) => (reason ? `${reason.code}: ${message}` : message) },
];

async function waitFor(client: Client, id: string): Promise<Reconciliation> {
  const [comparing, restoring] = [startProgress("Comparing"), startProgress("Restoring")];
  const waiting = setTimeout(
    () => note("No reconciler has started the run yet: an earlier one is under way, or none is running."),
    SLOW_START_MS,
  );
  try {
    return await client.reconciliations.wait(id, ({ startedAt, counts }) => {
      if (!startedAt) return;
      clearTimeout(waiting);
      if (counts.requeued === 0) comparing.update({ done: counts.expected });
      else restoring.update({ done: counts.restored, total: counts.missing + counts.damaged });
    });
  } finally {
    clearTimeout(waiting);
    comparing.end();
  }
}

const isUnrestored = ({ kind, outcome }: Finding): boolean =>
  (kind === "missing" || kind === "damaged") && outcome !== "restored" && outcome !== "deleted";

/** A report holds at most MAX_FINDINGS findings. If it is full, the unrestored objects come from their own list. */
async function* allFindings(client: Client, { findings, dryRun }: Reconciliation): AsyncGenerator<Finding> {
  if (dryRun || findings.filter(isUnrestored).length < MAX_FINDINGS) return yield* findings;
  yield* client.reconciliations.unrestored();
  yield* findings.filter((finding) => !isUnrestored(finding));
}

async function* worthShowing(findings: AsyncIterable<Finding>): AsyncGenerator<Finding> {
  let restored = 0;
  for await (const finding of findings) {
    if (finding.outcome !== "restored" || ++restored <= SHOWN_RESTORED) yield finding;
  }
}

function describeExpiry(expiry: Expiry, dryRun: boolean): string {
  const { tenantId, owner, reason, texts, summaries, uploads, outputs } = expiry;
  const amounts = [
    texts && counted(texts, "text"),
    summaries && `${number(summaries)} ${summaries === 1 ? "summary" : "summaries"}`,
    uploads && counted(uploads, "upload"),
    outputs && counted(outputs, "output"),
  ];
  const policy = `owner: ${owner ?? "not named"}; reason: ${reason ?? "not given"}`;
  return oneLine(
    `Retention ${dryRun ? "would delete" : "deleted"} ${amounts.filter(Boolean).join(", ")} of ${tenantId} (${policy}).`,
  );
}

function describeRun({ counts, dryRun, prune, retention }: Reconciliation, globals: Globals): string[] {
  const { expected, missing, damaged, orphaned, restored, deleted, discrepancies, remaining } = counts;
  const lines = [
    `${counted(expected, "object")} expected: ${number(missing)} missing, ${number(damaged)} damaged, ${number(orphaned)} orphaned.`,
    restored + deleted > 0 && `Restored ${number(restored)}, deleted ${number(deleted)}.`,
    discrepancies === 0
      ? "The ledger adds up."
      : `The ledger audit found ${counted(discrepancies, "fault")}.`,
    ...retention.map((expiry) => describeExpiry(expiry, dryRun)),
    remaining === 0 ? "No drift remains." : `Drift remains: ${number(remaining)}.`,
    dryRun && "This was a dry run, and changed nothing.",
    orphaned > 0 && !prune && `To delete the orphans: ${commandLine(globals, "reconcile", "--prune")}`,
  ];
  return lines.filter((line) => line !== false);
}

export function reconcile(options: Globals & ReconcileRequest): Promise<void> {
  const { dryRun, deep, prune, rebuild } = options;
  return asOperator(options, async (client) => {
    const { id } = await client.reconciliations.start({ dryRun, deep, prune, rebuild });
    const report = await waitFor(client, id);
    if (report.error) {
      if (options.json) printJson(report);
      throw new CommandError(report.error.message);
    }
    if (options.json) {
      const { findings: _, ...head } = report;
      await printJsonWithList(head, "findings", allFindings(client, report));
    } else {
      await printStream(table(COLUMNS, worthShowing(allFindings(client, report))));
      print(...describeRun(report, options));
    }
    if (report.counts.remaining > 0) process.exitCode = EXIT.incomplete;
  });
}
