import { type Batch, type Item, ItemState, RetryRequest } from "@penstock/contracts";
import { checked } from "../failures.ts";
import { type FollowOptions, follow } from "../follow.ts";
import { first } from "../generators.ts";
import type { Globals } from "../globals.ts";
import { checkOut } from "../outputs/check-out.ts";
import { headline, report } from "../report.ts";
import { withSession } from "../session.ts";
import { number, time } from "../terminal/format.ts";
import { note, print, printJson, printResult } from "../terminal/output.ts";
import { type Column, printList } from "../terminal/table.ts";
import { oneLine } from "../terminal/text.ts";
import { waterfall } from "../terminal/waterfall.ts";

const BATCH_COLUMNS: Column<Batch>[] = [
  { title: "batch", cell: ({ id }) => id },
  { title: "created", cell: ({ createdAt }) => time(createdAt) },
  { title: "kind", cell: ({ kind }) => kind },
  { title: "status", cell: ({ status }) => status },
  {
    title: "succeeded",
    cell: ({ counts }) => `${number(counts.succeeded)}/${number(counts.requested)}`,
    right: true,
  },
  { title: "input", cell: ({ filename }) => filename ?? "" },
];

const ITEM_COLUMNS: Column<Item>[] = [
  { title: "item", cell: ({ id }) => id },
  { title: "row", cell: ({ row }) => String(row), right: true },
  { title: "ref", cell: ({ ref, position }) => (position > 1 ? `${ref} #${position}` : ref) },
  { title: "state", cell: ({ state }) => state },
  {
    title: "detail",
    cell: ({ reason, summary, source }) =>
      reason ? `${reason.code}: ${reason.message}` : oneLine(summary ?? source ?? "", 100),
  },
];

export function batches(options: Globals & { limit?: number }): Promise<void> {
  return withSession(options, ({ client }) => {
    const newest = first(options.limit ?? Number.POSITIVE_INFINITY, client.batches.list());
    return printList(options, newest, BATCH_COLUMNS, "There are no batches.");
  });
}

export function status(id: string, options: FollowOptions & { wait?: boolean }): Promise<void> {
  return withSession(options, async (session) => {
    const batch = await session.client.batches.get(id);
    if (options.out) await checkOut(batch.kind, options.out);
    if (options.wait) await follow(session, options, batch);
    else if (options.json) printJson(batch);
    else print(...(await report(session.client, options, batch)));
  });
}

export function items(id: string, options: Globals & { state?: string }): Promise<void> {
  const state = checked(ItemState.optional(), options.state, "--state");
  return withSession(options, ({ client }) =>
    printList(options, client.batches.items(id, { state }), ITEM_COLUMNS, `No item is ${state ?? "left"}.`),
  );
}

export function retry(id: string, options: FollowOptions & { state?: string[] }): Promise<void> {
  const { states } = checked(RetryRequest, { states: options.state }, "--state");
  return withSession(options, async (session) => {
    const { kind, counts } = await session.client.batches.get(id);
    if (options.out) await checkOut(kind, options.out);
    if (states.every((state) => counts[state] === 0)) note(`No item is ${states.join(" or ")}.`);
    await follow(session, options, await session.client.batches.retry(id, { states }));
  });
}

export function cancel(id: string, options: Globals): Promise<void> {
  return withSession(options, async ({ client }) => {
    const batch = await client.batches.cancel(id);
    const stopping = batch.counts.running > 0 ? ["The running items are being stopped."] : [];
    printResult(options, batch, ...headline(batch), ...stopping);
  });
}

export function trace(id: string, options: Globals): Promise<void> {
  return withSession(options, async ({ client }) => {
    const item = await client.items.get(id);
    if (options.json) printJson(item);
    else print(...waterfall(item, await client.traceUrl(id)));
  });
}
