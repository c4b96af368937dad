import type { Client } from "@penstock/client";
import type { Batch, Counts, Item, ItemState, Outcomes, ReasonCode } from "@penstock/contracts";
import { commandLine, type Globals, tenantOf } from "./globals.ts";
import { counted, describeUsage, duration, number } from "./terminal/format.ts";
import { oneLine } from "./terminal/text.ts";

const TROUBLED_STATES = ["rejected", "failed", "blocked", "retryable", "cancelled"] as const;
type TroubledState = (typeof TROUBLED_STATES)[number];

const EXAMPLES = 3;

export function describeCounts(counts: Counts, states: readonly ItemState[]): string {
  return states.flatMap((state) => (counts[state] > 0 ? `${number(counts[state])} ${state}` : [])).join(", ");
}

export function headline({ id, kind, status, counts, createdAt, finishedAt, usage }: Batch): string[] {
  const states = describeCounts(counts, ["succeeded", "running", "pending", ...TROUBLED_STATES]);
  const took = finishedAt ? ` in ${duration(Date.parse(finishedAt) - Date.parse(createdAt))}` : "";
  return [
    `Batch ${id}: ${status}`,
    `${counted(counts.requested, kind === "summary" ? "document" : "image")}${took}${states && `: ${states}`}`,
    ...(kind === "summary" ? [`Usage: ${describeUsage(usage)}`] : []),
  ];
}

function nextStep(globals: Globals, { id }: Batch, state: TroubledState, codes: Set<ReasonCode>): string[] {
  const retry = commandLine(globals, "retry", id);
  const raise = ["tenants", "set", tenantOf(globals), "--budget-usd", "N"];
  const budget = commandLine({ data: globals.data }, ...raise);
  return {
    rejected: ["Correct these and submit again. Nothing that succeeded is done twice."],
    failed: [`Once the cause has passed, try them again: ${retry}`],
    blocked: [
      ...(codes.has("budget_exceeded") ? [`Raise the budget (or --budget-tokens): ${budget}`] : []),
      `They resume unaided once the cause is mended. To try them now, and wait: ${retry}`,
    ],
    retryable: ["They will be tried again unaided."],
    cancelled: [`To run them after all: ${commandLine(globals, "retry", id, "--state", "cancelled")}`],
  }[state];
}

function example({ ref, row, source, reason }: Item): string {
  const from = source && source !== ref ? `row ${row}, ${oneLine(source, 80)}` : `row ${row}`;
  return `    ${oneLine(ref, 60)} (${from}): ${oneLine(reason?.message ?? "", 300)}`;
}

async function stateLines(
  client: Client,
  globals: Globals,
  batch: Batch,
  state: TroubledState,
  reasons: Outcomes["reasons"],
): Promise<string[]> {
  const total = batch.counts[state];
  if (total === 0) return [];
  const groups = await Promise.all(
    reasons
      .flatMap(({ code, ...each }) =>
        code && each.state === state && state !== "cancelled" ? { code, count: each.items } : [],
      )
      .map(async ({ code, count }) => {
        const { data } = await client.batches
          .items(batch.id, { state, reason: code })
          .page({ limit: EXAMPLES });
        return { code, count, examples: data.map(example) };
      }),
  );
  const shown = groups.reduce((sum, { examples }) => sum + examples.length, 0);
  return [
    "",
    `${number(total)} ${state}:`,
    ...groups.flatMap(({ code, count, examples }) => [`  ${number(count)} × ${code}`, ...examples]),
    ...(total > shown
      ? [`  List them all: ${commandLine(globals, "items", batch.id, "--state", state)}`]
      : []),
    ...nextStep(globals, batch, state, new Set(groups.map(({ code }) => code))).map((step) => `  ${step}`),
  ];
}

/** How a batch stands, what did not succeed by reason, and what to do about it. */
export async function report(client: Client, globals: Globals, batch: Batch): Promise<string[]> {
  if (TROUBLED_STATES.every((state) => batch.counts[state] === 0)) return headline(batch);
  const { reasons } = await client.outcomes(batch.id);
  const troubles = await Promise.all(
    TROUBLED_STATES.map((state) => stateLines(client, globals, batch, state, reasons)),
  );
  return [...headline(batch), ...troubles.flat()];
}
