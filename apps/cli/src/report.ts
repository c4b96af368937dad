import type { Client } from "@penstock/client";
import type { Batch, Counts, Item, ItemState, ReasonCode } from "@penstock/contracts";
import { first } from "./first.ts";
import { commandLine, type Globals, tenantOf } from "./globals.ts";
import { counted, describeUsage, duration, number } from "./terminal/format.ts";
import { oneLine } from "./terminal/text.ts";

const TROUBLED_STATES = ["rejected", "failed", "blocked", "retryable", "cancelled"] as const;
type TroubledState = (typeof TROUBLED_STATES)[number];

/** Enough to show what went wrong, without reading a million items to count them. */
const MOST_EXAMINED = 5000;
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
  const line = (...words: string[]): string => commandLine(globals, ...words);
  const budget = commandLine(
    { data: globals.data },
    "tenants",
    "set",
    tenantOf(globals),
    "--budget-usd",
    "N",
  );
  return {
    rejected: ["Correct these and submit again. Nothing that succeeded is done twice."],
    failed: [`Once the cause has passed, try them again: ${line("retry", id)}`],
    blocked: [
      ...(codes.has("budget_exceeded") ? [`Raise the budget (or --budget-tokens): ${budget}`] : []),
      `They resume unaided once the cause is mended. To wait for them: ${line("status", id, "--wait")}`,
    ],
    retryable: ["They will be tried again unaided."],
    cancelled: [`To run them after all: ${line("retry", id, "--state", "cancelled")}`],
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
): Promise<string[]> {
  const total = batch.counts[state];
  if (total === 0) return [];
  const groups = new Map<ReasonCode, { count: number; examples: string[] }>();
  const examined = state === "cancelled" ? 0 : MOST_EXAMINED;
  for await (const item of first(examined, client.batches.items(batch.id, { state }))) {
    if (!item.reason) continue;
    const group = groups.get(item.reason.code) ?? { count: 0, examples: [] };
    groups.set(item.reason.code, group);
    if (++group.count <= EXAMPLES) group.examples.push(example(item));
  }
  const sorted = [...groups].sort(([, a], [, b]) => b.count - a.count);
  const shown = sorted.reduce((sum, [, { examples }]) => sum + examples.length, 0);
  return [
    "",
    `${number(total)} ${state}${shown > 0 && total > examined ? `; of the first ${number(examined)}` : ""}:`,
    ...sorted.flatMap(([code, { count, examples }]) => [`  ${number(count)} × ${code}`, ...examples]),
    ...(total > shown
      ? [`  List them all: ${commandLine(globals, "items", batch.id, "--state", state)}`]
      : []),
    ...nextStep(globals, batch, state, new Set(groups.keys())).map((step) => `  ${step}`),
  ];
}

/** How a batch stands, what did not succeed by reason, and what to do about it. */
export async function report(client: Client, globals: Globals, batch: Batch): Promise<string[]> {
  const troubles = await Promise.all(
    TROUBLED_STATES.map((state) => stateLines(client, globals, batch, state)),
  );
  return [...headline(batch), ...troubles.flat()];
}
