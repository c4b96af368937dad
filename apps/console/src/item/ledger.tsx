import { Code, Stack } from "@mantine/core";
import { type Entry, type Item, promptTokens } from "@penstock/contracts";
import type { ReactNode } from "react";
import { dollars, number, time } from "../format.ts";
import { Empty, Facts, Panel, To } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Rows } from "../parts/rows.tsx";
import { everyElement, useRead, useRefetchOn } from "../requests.ts";
import { pathTo, useScope } from "../scope.ts";

const BUCKETS = [
  ["input", "inputTokens", "input"],
  ["cache read", "cacheReadTokens", "cacheRead"],
  ["cache write", "cacheWriteTokens", "cacheWrite"],
  ["output", "outputTokens", "output"],
] as const;

function EntryView({ entry }: { entry: Entry }): ReactNode {
  const { tenant } = useScope();
  const { usage, prices, reusedFrom, calls } = entry;
  const tokens = BUCKETS.filter(([, bucket]) => usage[bucket] > 0).map(([name, bucket, price]) => (
    <div key={name}>
      {number(usage[bucket])} {name} at {dollars(prices[price] ?? 0)} per million
    </div>
  ));
  const facts = {
    Charge: <b>{dollars(usage.costUsd)}</b>,
    Entered: `${time(entry.at)}, as ${entry.state}`,
    Basis: reusedFrom ? (
      <To path={pathTo(tenant, "items", reusedFrom)}>reused from an earlier item</To>
    ) : (
      entry.basis
    ),
    Profile: entry.model ? `${entry.profile} (${entry.model})` : entry.profile,
    Tokens: tokens.length > 0 ? tokens : "none",
    "Content hash": entry.contentHash && <Code>{entry.contentHash}</Code>,
  };
  return (
    <Stack gap="sm">
      <Facts facts={facts} />
      {calls.length > 0 && (
        <Rows
          rows={calls}
          columns={[
            { title: "Call", cell: ({ requestId, id }) => <Code>{requestId ?? id}</Code> },
            { title: "Outcome", cell: ({ outcome }) => outcome },
            { title: "Tokens in", right: true, cell: (call) => number(promptTokens(call.usage)) },
            { title: "Tokens out", right: true, cell: (call) => number(call.usage.outputTokens) },
            { title: "Cost", right: true, cell: (call) => dollars(call.usage.costUsd) },
          ]}
        />
      )}
    </Stack>
  );
}

/** A document has one entry, and one more for each retry that a person asked for. */
export function Ledger({ item }: { item: Item }): ReactNode {
  const query = useRead(["ledger", item.id], async (client) => {
    const entries = await everyElement(client.ledger.list({ batch: item.batchId, ref: item.ref }));
    return entries.filter((entry) => entry.itemId === item.id);
  });
  useRefetchOn(item.updatedAt, query);
  return (
    <Panel title="Ledger entry">
      <Loaded query={query}>
        {(entries) => (
          <Stack gap="xl">
            {entries.length === 0 && (
              <Empty title="No entry yet">It is written when the document finishes.</Empty>
            )}
            {entries.map((entry) => (
              <EntryView key={entry.id} entry={entry} />
            ))}
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}
