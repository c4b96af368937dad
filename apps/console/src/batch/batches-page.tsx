import { Paper } from "@mantine/core";
import type { ReactNode } from "react";
import { Empty, Page, To } from "../parts/layout.tsx";
import { Listed } from "../parts/loaded.tsx";
import { IDLE_MS, LIVE_MS, useList } from "../requests.ts";
import { pathTo, useScope } from "../scope.ts";
import { BatchRows } from "./batch-rows.tsx";

export function BatchesPage(): ReactNode {
  const { tenant } = useScope();
  const batches = useList(["batches"], (client) => client.batches.list(), {
    everyMs: (listed) => (listed.some(({ status }) => status === "running") ? 2 * LIVE_MS : IDLE_MS),
  });
  const none = (
    <Empty title="No batches yet">
      <To path={pathTo(tenant, "submit")}>Submit a catalogue, images or tickets</To> to make the first.
    </Empty>
  );
  return (
    <Page title="Batches">
      <Paper withBorder p="md">
        <Listed query={batches} empty={none}>
          {(listed) => <BatchRows batches={listed} />}
        </Listed>
      </Paper>
    </Page>
  );
}
