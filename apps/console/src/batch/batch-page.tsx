import { Alert, Code, Group, Text } from "@mantine/core";
import { type Batch, totalTokens } from "@penstock/contracts";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { batchName, between, counted, dollars, duration, number, time } from "../format.ts";
import { Download } from "../parts/download.tsx";
import { Columns, Page, Panel } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Because, CountsBar, finishedOf, State } from "../parts/states.tsx";
import { IDLE_MS, LIVE_MS, useRead, useRefetchOn } from "../requests.ts";
import { BatchItems } from "./batch-items.tsx";
import { Filters } from "./filters.tsx";
import { Reasons, Variants } from "./outcomes.tsx";
import { Cancel, Retry } from "./retry-and-cancel.tsx";

function describeProgress({ counts, skippedRows, createdAt, finishedAt, usage, kind }: Batch): string {
  return [
    `${number(finishedOf(counts))} of ${counted(counts.requested, "item")} finished` +
      (finishedAt ? ` in ${duration(between(createdAt, finishedAt))}` : ""),
    skippedRows > 0 && `${counted(skippedRows, "row")} skipped`,
    kind === "summary" && `${counted(totalTokens(usage), "token")}, ${dollars(usage.costUsd)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function BatchOutcomes({ batch }: { batch: Batch }): ReactNode {
  const query = useRead(["outcomes", batch.id], (client) => client.outcomes(batch.id));
  useRefetchOn(JSON.stringify(batch.counts), query);
  return (
    <Loaded query={query}>
      {({ reasons, outputs }) => (
        <Columns>
          {reasons.some(({ code }) => code) && <Reasons reasons={reasons} filters />}
          {outputs.length > 0 && <Variants outputs={outputs} />}
        </Columns>
      )}
    </Loaded>
  );
}

function BatchView({ batch }: { batch: Batch }): ReactNode {
  const { id, kind, counts, warnings = [] } = batch;
  const details = (
    <>
      <State is={batch.status} />
      <span>
        {kind === "thumbnail" ? `Thumbnails, preset ${batch.preset}` : `Summaries, profile ${batch.profile}`}
      </span>
      <span>{time(batch.createdAt)}</span>
      <Code c="dimmed">{id}</Code>
    </>
  );
  const actions = (
    <Group gap="xs">
      {(["failed", "cancelled"] as const).map(
        (state) => counts[state] > 0 && <Retry key={state} batch={batch} state={state} />,
      )}
      {!batch.finishedAt && <Cancel batch={batch} />}
      {(["csv", "jsonl"] as const).map((format) => (
        <Download
          key={format}
          filename={`results-${id}.${format}`}
          read={(client) => client.batches.results(id, format)}
        >
          {format === "csv" ? "Download CSV" : "JSON Lines"}
        </Download>
      ))}
    </Group>
  );
  return (
    <Page title={batchName(batch)} details={details} aside={actions}>
      {warnings.map((warning) => (
        <Alert key={warning.code} color="yellow">
          <Because reason={warning} />
        </Alert>
      ))}
      <Panel title="Progress" aside={<Text c="dimmed">{describeProgress(batch)}</Text>}>
        <CountsBar counts={counts} size={10} />
        <Filters counts={counts} />
      </Panel>
      <BatchOutcomes batch={batch} />
      <BatchItems batch={batch} />
    </Page>
  );
}

export function BatchPage(): ReactNode {
  const { id = "" } = useParams();
  const query = useRead(["batch", id], (client) => client.batches.get(id), {
    everyMs: ({ status }) => (status === "running" ? LIVE_MS : IDLE_MS),
  });
  return <Loaded query={query}>{(batch) => <BatchView batch={batch} />}</Loaded>;
}
