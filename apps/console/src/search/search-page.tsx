import { Box, Group, Stack, Text } from "@mantine/core";
import type { Item, Match } from "@penstock/contracts";
import type { ReactNode } from "react";
import { createSearchParams, Navigate, useSearchParams } from "react-router";
import { batchName, itemName, time } from "../format.ts";
import { Picture } from "../item/picture.tsx";
import { Empty, Page, Panel, To } from "../parts/layout.tsx";
import { Listed, Loaded } from "../parts/loaded.tsx";
import { Rows } from "../parts/rows.tsx";
import { Because, State } from "../parts/states.tsx";
import { IDLE_MS, useList, useRead } from "../requests.ts";
import { pathTo, useScope } from "../scope.ts";

function Found({ item, tenant }: { item: Item; tenant: string }): ReactNode {
  return (
    <Group wrap="nowrap" align="flex-start">
      {item.kind === "thumbnail" && (
        <Box w={112} flex="none">
          <Picture item={item} pixels={112} />
        </Box>
      )}
      <Stack gap={2} className="wraps">
        <Text fw={600}>
          <To path={pathTo(tenant, "items", item.id)}>{itemName(item)}</To>
        </Text>
        <Group gap="0 14px" c="dimmed">
          <State is={item.state} />
          <span>{time(item.createdAt)}</span>
          <To path={pathTo(tenant, "batches", item.batchId)}>{batchName({ id: item.batchId })}</To>
        </Group>
        <Text lineClamp={3}>{item.summary ?? item.source}</Text>
        <Because reason={item.reason} />
      </Stack>
    </Group>
  );
}

function RefItems({ match: { tenant, value } }: { match: Match }): ReactNode {
  const query = useList(["ref", value], (client) => client.items.find(value), {
    tenant,
    everyMs: () => IDLE_MS,
  });
  return (
    <Panel
      title={useScope().tenant ? value : `${value} of ${tenant}`}
      aside={<Text c="dimmed">Newest batch first</Text>}
    >
      <Listed query={query} empty={<Empty title="Its batch is still being read" />}>
        {(items) => (
          <Stack>
            {items.map((item) => (
              <Found key={item.id} item={item} tenant={tenant} />
            ))}
          </Stack>
        )}
      </Listed>
    </Panel>
  );
}

function Matches({ matches, text }: { matches: Match[]; text: string }): ReactNode {
  const scope = useScope();
  const [first] = matches;
  if (!first)
    return (
      <Empty title={`No ref starts with “${text}”`}>
        A ref is the id that an item was submitted under: a SKU, a ticket's number or a file's name.
      </Empty>
    );
  if (first.is !== "ref")
    return (
      <Navigate replace to={pathTo(first.tenant, first.is === "item" ? "items" : "batches", first.value)} />
    );

  const opened = matches.filter(
    ({ value }) => matches.length === 1 || value.toLowerCase() === text.toLowerCase(),
  );
  const others = matches.filter((match) => !opened.includes(match));
  const linkTo = ({ tenant, value }: Match): ReactNode => (
    <To path={`${pathTo(tenant, "search")}?${createSearchParams({ text: value })}`}>{value}</To>
  );
  return (
    <>
      {opened.map((match) => (
        <RefItems key={`${match.tenant} ${match.value}`} match={match} />
      ))}
      {others.length > 0 && (
        <Panel title={`The first refs that start with “${text}”`}>
          <Rows
            rows={others}
            columns={[
              { title: "Ref", least: 150, cell: linkTo },
              !scope.tenant && { title: "Tenant", cell: ({ tenant }) => tenant },
            ]}
          />
        </Panel>
      )}
    </>
  );
}

export function SearchPage(): ReactNode {
  const text = useSearchParams()[0].get("text")?.trim() ?? "";
  const query = useRead(["search", text], (client) => client.search(text), { enabled: text !== "" });
  return (
    <Page title="Search">
      {text ? (
        <Loaded query={query}>{(matches) => <Matches matches={matches} text={text} />}</Loaded>
      ) : (
        <Empty title="Press / and type a ref, or the id of an item or a batch" />
      )}
    </Page>
  );
}
