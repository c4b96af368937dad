import type { Attempt, ItemWithHistory, Reason } from "@penstock/contracts";
import { duration, time } from "./format.ts";
import { oneLine } from "./text.ts";

const WIDTH = 44;

const because = (reason: Reason | null): string =>
  reason ? `, ${reason.code}: ${oneLine(reason.message)}` : "";

/** Each attempt has its own scale, since a backoff between two can last a thousand times longer than either. */
function attemptLines(attempt: Attempt, waitedMs: number): string[] {
  const { stages, startedAt, endedAt } = attempt;
  const tookMs = endedAt ? Date.parse(endedAt) - Date.parse(startedAt) : undefined;
  const span = Math.max(1, tookMs ?? 0, ...stages.map((stage) => stage.startMs + stage.durationMs));
  const nameWidth = Math.max(...stages.map(({ name }) => name.length));
  const took = tookMs === undefined ? "" : ` after ${duration(tookMs)}`;
  const where = attempt.worker && ` on ${oneLine(attempt.worker)}`;
  return [
    "",
    `Attempt ${attempt.attempt} waited ${duration(waitedMs)} and started ${time(startedAt)}${where}`,
    ...stages.map(({ name, startMs, durationMs }) => {
      const from = Math.min(WIDTH - 1, Math.max(0, Math.round((WIDTH * startMs) / span)));
      const length = Math.max(1, Math.round((WIDTH * (startMs + durationMs)) / span) - from);
      const bar = ("·".repeat(from) + "█".repeat(length)).padEnd(WIDTH, "·");
      return `  ${name.padEnd(nameWidth)}  ${bar}  ${duration(durationMs).padStart(7)}`;
    }),
    `  ${attempt.state}${took}${because(attempt.reason)}`,
  ];
}

export function waterfall(item: ItemWithHistory, traceUrl?: string | null): string[] {
  return [
    `Item    ${item.id}`,
    `Ref     ${oneLine(item.ref)} (position ${item.position}, row ${item.row})`,
    ...(item.source ? [`Source  ${oneLine(item.source)}`] : []),
    `Batch   ${item.batchId}`,
    `Trace   ${item.traceId}`,
    ...(traceUrl ? [`        ${oneLine(traceUrl)}`] : []),
    `State   ${item.state}${because(item.reason)}`,
    ...(item.nextAttemptAt ? [`Next    ${time(item.nextAttemptAt)}`] : []),
    ...item.warnings.map(({ code, message }) => `Warning ${oneLine(`${code}: ${message}`)}`),
    ...item.attempts.flatMap((attempt, index) => {
      const since = item.attempts[index - 1]?.endedAt ?? item.createdAt;
      return attemptLines(attempt, Math.max(0, Date.parse(attempt.startedAt) - Date.parse(since)));
    }),
  ];
}
