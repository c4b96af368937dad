import { Button, Group } from "@mantine/core";
import type { Counts, ItemState, ReasonCode } from "@penstock/contracts";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import { number } from "../format.ts";
import { Dot } from "../parts/states.tsx";
import { COLOURS, STATES } from "../theme.ts";

interface Filter {
  state: ItemState | undefined;
  reason: ReasonCode | undefined;
}

/** The filter is in the address, so that it can be sent to someone. */
export function useFilter(): Filter {
  const [search] = useSearchParams();
  return {
    state: STATES.find((state) => state === search.get("state")),
    reason: (search.get("reason") ?? undefined) as ReasonCode | undefined,
  };
}

export function Filters({ counts }: { counts: Counts }): ReactNode {
  const chosen = useFilter().state;
  const states = STATES.filter((state) => counts[state] > 0 || state === chosen);
  return (
    <Group component="nav" aria-label="Filter by state" gap="xs" mt="md">
      {[undefined, ...states].map((state) => (
        <Button
          key={state ?? "all"}
          component={Link}
          to={{ search: state && `state=${state}` }}
          replace
          size="xs"
          fz="sm"
          fw={400}
          variant={state === chosen ? "light" : "default"}
          aria-current={state === chosen}
        >
          {state ? (
            <Dot colour={COLOURS[state]}>
              {number(counts[state])} {state}
            </Dot>
          ) : (
            `All ${number(counts.requested)}`
          )}
        </Button>
      ))}
    </Group>
  );
}
