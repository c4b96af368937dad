import { type BatchOptions, type Draft, maskCredentials, maskRef } from "@penstock/contracts";
import type { Globals } from "../globals.ts";
import { type Reading, skippedCount } from "../inputs/read-inputs.ts";
import { createRemarks } from "../inputs/remarks.ts";
import { counted, describeUsage, number } from "../terminal/format.ts";
import { jsonArray, note, print, printStream } from "../terminal/output.ts";
import { type Column, table } from "../terminal/table.ts";
import { oneLine, toJson } from "../terminal/text.ts";
import type { Estimator } from "./estimate.ts";

/** The most rows that a dry run shows without --json, when a person is reading it. */
const SHOWN = 100;

function sourceOf({ url, name, upload }: Draft): string | undefined {
  const source = url ?? name ?? (upload && `upload:${upload}`);
  return source && maskCredentials(source);
}

const PLACE: Column<Draft>[] = [
  { title: "row", cell: ({ row }) => String(row), right: true },
  { title: "ref", cell: ({ ref }) => ref },
];

const COLUMNS: Record<BatchOptions["kind"] | "rejected", Column<Draft>[]> = {
  thumbnail: [
    ...PLACE,
    { title: "position", cell: ({ position }) => String(position), right: true },
    { title: "image", cell: (draft) => sourceOf(draft) ?? "" },
  ],
  summary: [...PLACE, { title: "text", cell: ({ text = "" }) => oneLine(text.slice(0, 200), 80) }],
  rejected: [...PLACE, { title: "rejected", cell: ({ reason }) => `${reason?.code}: ${reason?.message}` }],
};

/** Shows how the inputs are read, and starts nothing. */
export async function dryRun(reading: Reading, batch: BatchOptions, globals: Globals): Promise<void> {
  const { facts } = reading;
  const remarks = createRemarks(batch.kind);
  const estimator: Estimator | undefined =
    batch.kind === "summary" ? await (await import("./estimate.ts")).createEstimator(batch) : undefined;
  const rejected: Draft[] = [];
  const layout = (): string => [...facts.layouts].join(", ");

  async function* accepted(): AsyncGenerator<Draft> {
    for await (const page of reading.pages) {
      for (const draft of page) {
        if (batch.kind === "thumbnail") draft.ref = maskRef(draft.ref);
        remarks.see(draft);
        if (draft.text) estimator?.add(draft.text);
        if (draft.reason) rejected.push(draft);
        else yield draft;
      }
    }
  }

  async function* items(): AsyncGenerator<unknown> {
    for await (const draft of accepted()) {
      const { ref, position, row, text, focalPoint, warnings } = draft;
      yield { ref, position, row, url: sourceOf(draft), text, focalPoint, warnings };
    }
  }

  async function* json(): AsyncGenerator<string> {
    yield* jsonArray('{"items":', items());
    const reasons = rejected.map(({ row, ref, reason }) => ({ row, ref, reason }));
    yield* jsonArray(',"rejected":', reasons);
    const rest = { layout: layout(), skippedRows: skippedCount(facts), estimate: estimator?.total() };
    yield `,${toJson(rest).slice(1)}\n`;
  }

  if (globals.json) {
    await printStream(json());
    return remarks.lines(facts).forEach(note);
  }

  const shown: Draft[] = [];
  let count = 0;
  for await (const draft of accepted()) if (++count <= SHOWN) shown.push(draft);
  await printStream(table(COLUMNS[batch.kind], shown));
  if (count > 0 && rejected.length > 0) print("");
  await printStream(table(COLUMNS.rejected, rejected.slice(0, SHOWN)));
  const estimate = estimator?.total();
  print(
    "",
    ...(Math.max(count, rejected.length) > SHOWN ? [`The first ${SHOWN} are shown; --json lists all.`] : []),
    `Layout: ${layout()}. ${counted(count, "item")} would be accepted and ${number(rejected.length)} rejected.`,
    ...remarks.lines(facts),
    ...(estimate ? [`Estimate for the profile ${estimate.profile}: ${describeUsage(estimate.usage)}`] : []),
  );
}
