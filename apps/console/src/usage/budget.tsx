import { Code, Group, Progress, Stack, Text } from "@mantine/core";
import type { Amount, Statement } from "@penstock/contracts";
import type { ReactNode } from "react";
import { counted, dollars, sum } from "../format.ts";
import { Panel } from "../parts/layout.tsx";
import { Dot } from "../parts/states.tsx";
import { useScope } from "../scope.ts";

/** What counts against a budget. */
const PARTS = [
  { part: "spent", colour: "cyan.7", label: "spent" },
  { part: "held", colour: "blue.4", label: "held for calls in flight" },
  { part: "unknown", colour: "yellow.6", label: "held for unknown calls" },
] as const;

interface Ceiling {
  limit: string;
  shareOf(amount: Amount): number;
  describe(amount: Amount): string;
}

function ceilingsOf({ budget: { tokens, usd } }: Statement): Ceiling[] {
  const ceilings: Ceiling[] = [];
  if (tokens !== null)
    ceilings.push({
      limit: counted(tokens, "token"),
      shareOf: (amount) => amount.tokens && amount.tokens / tokens,
      describe: (amount) => counted(amount.tokens, "token"),
    });
  if (usd !== null)
    ceilings.push({
      limit: dollars(usd),
      shareOf: (amount) => Number(amount.costUsd) && Number(amount.costUsd) / Number(usd),
      describe: (amount) => dollars(amount.costUsd),
    });
  return ceilings;
}

function describeUse(statement: Statement, { limit, shareOf }: Ceiling): string {
  const share = sum(PARTS.map(({ part }) => shareOf(statement[part])));
  return Number.isFinite(share) ? `${Math.floor(100 * share)}% of ${limit}` : `Over ${limit}`;
}

export function describeBudget(statement: Statement): string {
  const uses = ceilingsOf(statement).map((ceiling) => describeUse(statement, ceiling));
  return uses.join(", ") || "none";
}

export function Budget({ statement }: { statement: Statement }): ReactNode {
  const { admin } = useScope();
  const ceilings = ceilingsOf(statement);
  return (
    <Panel title="Budget">
      <Stack>
        {ceilings.length === 0 && (
          <Text c="dimmed">
            This tenant has no monthly ceiling.{" "}
            {admin && (
              <>
                <Code>penstock tenants set</Code> gives it one.
              </>
            )}
          </Text>
        )}
        {ceilings.map((ceiling) => (
          <Stack key={ceiling.limit} gap={6}>
            <Text>{describeUse(statement, ceiling)}</Text>
            <Progress.Root size={10} aria-hidden>
              {PARTS.map(({ part, colour }) => (
                <Progress.Section
                  key={part}
                  color={colour}
                  value={100 * Math.min(1, ceiling.shareOf(statement[part]))}
                />
              ))}
            </Progress.Root>
            <Group gap="2px 16px" c="dimmed">
              {PARTS.filter(({ part }) => part === "spent" || statement[part].tokens > 0).map(
                ({ part, colour, label }) => (
                  <Dot key={part} colour={colour}>
                    {ceiling.describe(statement[part])} {label}
                  </Dot>
                ),
              )}
            </Group>
          </Stack>
        ))}
      </Stack>
    </Panel>
  );
}
