import { fileURLToPath } from "node:url";
import type { Client } from "@penstock/client";
import type { Batch } from "@penstock/contracts";
import { EXIT } from "./failures.ts";
import { commandLine, type Globals } from "./globals.ts";
import { interruption } from "./interruption.ts";
import { describeCounts, headline, report } from "./report.ts";
import type { Session } from "./session.ts";
import { note, print, printJson, printResult, printStream, warn } from "./terminal/output.ts";
import { showsBar, startProgress } from "./terminal/progress.ts";
import { indented, oneLine, printable } from "./terminal/text.ts";

export interface FollowOptions extends Globals {
  detach?: boolean | undefined;
  out?: string | undefined;
  /** Without --out, shows the summaries, or where the thumbnails are. */
  showResults?: boolean;
}

async function waitFor(client: Client, batch: Batch): Promise<Batch> {
  if (batch.status !== "running") return batch;
  const progress = startProgress(batch.kind === "summary" ? "Summaries" : "Thumbnails");
  const onProgress = ({ counts }: Batch): void =>
    progress.update({
      done: counts.requested - counts.pending - counts.running - counts.retryable,
      total: counts.requested,
      detail: describeCounts(counts, ["rejected", "failed", "retryable", "blocked"]),
    });
  onProgress(batch);
  return client.wait(batch.id, { onProgress, intervalSeconds: showsBar() ? 0.25 : 1 }).finally(progress.end);
}

async function* summaries(client: Client, batch: Batch): AsyncGenerator<string> {
  for await (const { ref, summary } of client.batches.items(batch.id, { state: "succeeded" })) {
    yield `${oneLine(ref)}\n${indented(printable(summary ?? ""))}\n\n`;
  }
}

function whereabouts({ url, storageUrl }: Session, options: FollowOptions, batch: Batch): string[] {
  const store = storageUrl?.startsWith("file:") ? fileURLToPath(storageUrl) : storageUrl;
  return [
    `The thumbnails are in ${oneLine(store ?? `${url}/objects/`)}`,
    `Their URLs: ${commandLine(options, "results", batch.id)}`,
    `Copies with readable names: ${commandLine(options, "results", batch.id, "--out", "DIR")}`,
  ];
}

async function finish(session: Session, options: FollowOptions, batch: Batch): Promise<void> {
  const { client } = session;
  const { out, json, showResults } = options;
  let places: string[] = [];
  if (out) places = await (await import("./outputs/save.ts")).save(session, batch, out);
  if (json) return printJson(batch);
  if (!out && showResults && batch.counts.succeeded > 0) {
    if (batch.kind === "summary") await printStream(summaries(client, batch));
    else places = whereabouts(session, options, batch);
  }
  print(...(await report(client, options, batch)), ...(places.length > 0 ? ["", ...places] : []));
}

/** Waits for a batch to end, reports on it and sets the exit status. With --detach, only prints it. */
export async function follow(session: Session, options: FollowOptions, started: Batch): Promise<Batch> {
  const out = options.out ? ["--out", options.out] : [];
  const pickUp = commandLine(options, "status", started.id, "--wait", ...out);
  warn(started.warnings);
  if (options.detach) {
    await session.detach();
    printResult(options, started, ...headline(started), "", `Follow it: ${pickUp}`);
    if (session.storageUrl)
      note(`The local stack runs until: ${commandLine({ data: options.data }, "down")}`);
    return started;
  }
  try {
    const batch = await waitFor(session.client, started);
    await finish(session, options, batch);
    process.exitCode = batch.status === "succeeded" ? EXIT.succeeded : EXIT.incomplete;
    return batch;
  } catch (error) {
    note(
      `${interruption.aborted ? "\nInterrupted. " : ""}Nothing of the batch is lost. Pick it up: ${pickUp}`,
    );
    if (interruption.aborted) note(`Or cancel it: ${commandLine(options, "cancel", started.id)}`);
    throw error;
  }
}
