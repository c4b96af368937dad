import { basename, resolve } from "node:path";
import { type Batch, BatchOptions, type Kind, Limits, ReadOptions } from "@penstock/contracts";
import { checked } from "../failures.ts";
import { type FollowOptions, follow } from "../follow.ts";
import { prefetched } from "../generators.ts";
import { readInputs } from "../inputs/read-inputs.ts";
import { sendDrafts } from "../inputs/send-drafts.ts";
import { checkOut } from "../outputs/check-out.ts";
import { withSession } from "../session.ts";
import { oneLine } from "../terminal/text.ts";

type SubmitOptions = FollowOptions &
  ReadOptions &
  Omit<BatchOptions, "kind"> & { idempotencyKey?: string; dryRun?: boolean };

/** `thumbnails` and `summarize`. A dry run makes no batch. */
export async function submit(
  kind: Kind,
  inputs: string[],
  options: SubmitOptions,
): Promise<Batch | undefined> {
  const { out, idempotencyKey } = options;
  const batchOptions = checked(BatchOptions, { ...options, kind }, "");
  const limits = checked(Limits, process.env, "");
  const reading = await readInputs(inputs, { ...checked(ReadOptions, options, ""), kind, limits, out });
  if (out) await checkOut(kind, out);
  // Read the first page now, so that a bad input is refused before a stack starts.
  reading.pages = await prefetched(reading.pages);
  if (options.dryRun) {
    await (await import("./dry-run.ts")).dryRun(reading, batchOptions, options);
    return undefined;
  }

  const [name = "", ...others] = inputs.map((input) => basename(resolve(input)));
  const filename = others.length > 0 ? `${oneLine(name, 200)} and ${others.length} more` : name;
  return withSession(options, async (session) => {
    // Find an unknown preset before the uploads, which may take long.
    if (batchOptions.preset) await session.client.presets.get(batchOptions.preset);
    // With the user's own key, that key alone picks the batch. Without one, an unfinished batch of the same inputs resumes.
    const query = { ...batchOptions, filename, resume: idempotencyKey === undefined };
    const batch = await sendDrafts(session.client, reading, query, idempotencyKey);
    return follow(session, { ...options, showResults: true }, batch);
  });
}
