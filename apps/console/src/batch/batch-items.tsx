import { Text } from "@mantine/core";
import type { Batch, Item } from "@penstock/contracts";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { itemName, number } from "../format.ts";
import { Picture } from "../item/picture.tsx";
import { Empty, Panel, To } from "../parts/layout.tsx";
import { Listed } from "../parts/loaded.tsx";
import { Rows } from "../parts/rows.tsx";
import { Because, State } from "../parts/states.tsx";
import { useList, useRefetchOn } from "../requests.ts";
import { pathTo, useScope } from "../scope.ts";
import { useFilter } from "./filters.tsx";
import { Retry } from "./retry-and-cancel.tsx";

function Gallery({ items }: { items: Item[] }): ReactNode {
  const { tenant } = useScope();
  return (
    <div className="gallery">
      {items.map((item) => (
        <Link key={item.id} to={pathTo(tenant, "items", item.id)} title={itemName(item)}>
          <Picture item={item} pixels={160} />
          <Text mt={4} truncate>
            {itemName(item)}
          </Text>
        </Link>
      ))}
    </div>
  );
}

function ItemRows({ items, kind }: { items: Item[]; kind: Batch["kind"] }): ReactNode {
  const { tenant } = useScope();
  return (
    <Rows
      rows={items}
      keyOf={({ id }) => id}
      columns={[
        { title: "Row", right: true, cell: ({ row }) => number(row) },
        {
          title: "Ref",
          least: 110,
          cell: (item) => <To path={pathTo(tenant, "items", item.id)}>{itemName(item)}</To>,
        },
        { title: "State", cell: ({ state }) => <State is={state} /> },
        kind === "thumbnail" && {
          title: "Source",
          least: 220,
          cell: ({ source }) => <Text lineClamp={2}>{source}</Text>,
        },
        {
          title: kind === "summary" ? "Summary" : "Reason",
          least: 280,
          cell: ({ summary, reason }) => <Text lineClamp={4}>{summary ?? <Because reason={reason} />}</Text>,
        },
      ]}
    />
  );
}

export function BatchItems({ batch }: { batch: Batch }): ReactNode {
  const { state, reason } = useFilter();
  const query = useList(["items", batch.id, state, reason], (client) =>
    client.batches.items(batch.id, { state, reason }),
  );
  useRefetchOn(JSON.stringify(batch.counts), query);
  // Items in other states have no picture, so they are shown as a table.
  const gallery = batch.kind === "thumbnail" && !reason && (!state || state === "succeeded");
  const none = (
    <Empty title="No item matches">
      <To path="?">Show all items</To>
    </Empty>
  );
  return (
    <Panel
      title={["Items", state, reason].filter(Boolean).join(" · ")}
      aside={state === "rejected" && <Retry batch={batch} state={state} />}
    >
      <Listed query={query} empty={none}>
        {(items) => (gallery ? <Gallery items={items} /> : <ItemRows items={items} kind={batch.kind} />)}
      </Listed>
    </Panel>
  );
}
