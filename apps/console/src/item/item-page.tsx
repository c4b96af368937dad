import { Alert, Box, Code, Flex, Stack, Text } from "@mantine/core";
import type { ItemWithHistory } from "@penstock/contracts";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { Retry } from "../batch/retry-and-cancel.tsx";
import { batchName, itemName, number, time } from "../format.ts";
import { Facts, Outside, Page, Panel, To } from "../parts/layout.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Because, State } from "../parts/states.tsx";
import { IDLE_MS, LIVE_MS, useRead, useRefetchOn } from "../requests.ts";
import { pathTo, useScope } from "../scope.ts";
import { COLOURS } from "../theme.ts";
import { Ledger } from "./ledger.tsx";
import { Outputs } from "./outputs.tsx";
import { Picture } from "./picture.tsx";
import { Waterfall } from "./waterfall.tsx";

function Details({ item }: { item: ItemWithHistory }): ReactNode {
  const { admin } = useScope();
  const traceUrl = useRead(["trace", item.id], (client) => client.traceUrl(item.id), { enabled: admin }).data;
  const facts = {
    Source: item.source,
    Row: number(item.row),
    Accepted: time(item.createdAt),
    "Last change": time(item.updatedAt),
    "Next attempt": item.nextAttemptAt && time(item.nextAttemptAt),
    "Item id": <Code>{item.id}</Code>,
    "Trace id": (
      <>
        <Code>{item.traceId}</Code> {traceUrl && <Outside url={traceUrl}>Open the trace</Outside>}
      </>
    ),
  };
  return (
    <Panel title="Details">
      <Flex gap="lg" wrap="wrap" align="flex-start">
        {item.kind === "thumbnail" && item.state === "succeeded" && (
          <Box w={200}>
            <Picture item={item} pixels={200} />
          </Box>
        )}
        <Box flex="1 1 300px">
          <Facts facts={facts} />
        </Box>
      </Flex>
    </Panel>
  );
}

function ItemView({ item }: { item: ItemWithHistory }): ReactNode {
  const { tenant } = useScope();
  const { state, batchId, attempts } = item;
  const batchQuery = useRead(["batch", batchId], (client) => client.batches.get(batchId));
  useRefetchOn(item.updatedAt, batchQuery);
  const batch = batchQuery.data;
  const reopens =
    state === "failed" || state === "cancelled" || (state === "rejected" && attempts.length > 0);
  const retry = batch && reopens && (
    <Stack gap={4} align="flex-end">
      <Retry batch={batch} state={state} />
      {batch.counts[state] > 1 && (
        <Text size="xs" c="dimmed">
          This one and the others in its batch
        </Text>
      )}
    </Stack>
  );
  const details = (
    <>
      <State is={state} />
      <To path={pathTo(tenant, "batches", batchId)}>{batchName(batch ?? { id: batchId })}</To>
    </>
  );
  return (
    <Page title={itemName(item)} details={details} aside={retry}>
      {item.reason && (
        <Alert color={COLOURS[state].split(".")[0]}>
          <Because reason={item.reason} />
        </Alert>
      )}
      {item.warnings.map((warning) => (
        <Alert key={warning.code + warning.message} color="yellow">
          <Because reason={warning} />
        </Alert>
      ))}
      {item.summary && (
        <Panel title="Summary">
          <Text size="md" maw="80ch" className="wraps" style={{ whiteSpace: "pre-wrap" }}>
            {item.summary}
          </Text>
        </Panel>
      )}
      <Details item={item} />
      <Waterfall item={item} />
      {item.outputs?.length ? <Outputs outputs={item.outputs} /> : null}
      {item.kind === "summary" && <Ledger item={item} />}
    </Page>
  );
}

export function ItemPage(): ReactNode {
  const { id = "" } = useParams();
  const query = useRead(["item", id], (client) => client.items.get(id), {
    everyMs: ({ state }) => (["pending", "running", "retryable"].includes(state) ? LIVE_MS : IDLE_MS),
  });
  return <Loaded query={query}>{(item) => <ItemView item={item} />}</Loaded>;
}
