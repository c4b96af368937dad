import { Box, Divider, Group, Progress, Stack, Text } from "@mantine/core";
import type { Attempt, ItemWithHistory } from "@penstock/contracts";
import { Fragment, type ReactNode } from "react";
import { between, duration, sum, time } from "../format.ts";
import { Empty, Panel } from "../parts/layout.tsx";
import { Because, Dot, State } from "../parts/states.tsx";
import { COLOURS } from "../theme.ts";
import { DOING, explain, periodsOf, stepsOf, totals } from "./time-spent.ts";

/** Only the last attempts are shown, since an item that a host throttles for a day has hundreds. */
const ATTEMPTS_SHOWN = 20;

/** Each attempt has its own scale, since the wait between two can be a thousand times longer than either. */
function AttemptView({ attempt }: { attempt: Attempt }): ReactNode {
  const { stages, startedAt, endedAt } = attempt;
  const tookMs = endedAt ? between(startedAt, endedAt) : 0;
  const span = Math.max(1, tookMs, ...stages.map((stage) => stage.startMs + stage.durationMs));
  return (
    <Stack gap={6} component="section" aria-label={`Attempt ${attempt.attempt}`}>
      <Divider mb={6} />
      <Group gap="2px 14px">
        <Text fw={600}>Attempt {attempt.attempt}</Text>
        <State is={attempt.state} />
        {endedAt && <span>{duration(tookMs)}</span>}
        <Text c="dimmed" className="wraps">
          {time(startedAt)}
          {attempt.worker && ` on ${attempt.worker}`}
        </Text>
      </Group>
      <Because reason={attempt.reason} />
      <div className="stages">
        {stepsOf(attempt).map(({ name, startMs, durationMs, gap }) => (
          <Fragment key={`${name} ${startMs} ${durationMs}`}>
            <Text c="dimmed" fs={gap ? "italic" : undefined}>
              {name}
            </Text>
            <div className="track">
              <Box
                pos="absolute"
                h="100%"
                left={`min(${(100 * startMs) / span}%, 100% - 2px)`}
                w={`${(100 * durationMs) / span}%`}
                miw={2}
                bdrs={3}
                bg={gap ? COLOURS.pending : COLOURS.running}
              />
            </div>
            <Text ta="right">{duration(durationMs)}</Text>
          </Fragment>
        ))}
      </div>
    </Stack>
  );
}

export function Waterfall({ item }: { item: ItemWithHistory }): ReactNode {
  const periods = periodsOf(item, new Date().toISOString());
  const totalMs = Math.max(1, sum(periods.map(({ ms }) => ms)));
  return (
    <Panel title="Where the time went">
      {periods.length === 0 ? (
        <Empty title="It never ran">It was turned away when its batch was read.</Empty>
      ) : (
        <Stack gap="sm">
          <Text>{explain(periods, item.attempts)}</Text>
          <Progress.Root size={14} radius={4} aria-hidden>
            {periods.map(({ state, at, ms }) => (
              <Progress.Section
                key={state + at}
                value={(100 * ms) / totalMs}
                color={COLOURS[state]}
                miw={1}
              />
            ))}
          </Progress.Root>
          <Group gap="2px 16px" c="dimmed">
            {totals(periods.map(({ state, ms }) => [state, ms])).map(([state, ms]) => (
              <Dot key={state} colour={COLOURS[state]}>
                {duration(ms)} {DOING[state]}
              </Dot>
            ))}
          </Group>
          {item.attempts.length > ATTEMPTS_SHOWN && (
            <Text c="dimmed">The last {ATTEMPTS_SHOWN} attempts:</Text>
          )}
          {item.attempts.slice(-ATTEMPTS_SHOWN).map((attempt) => (
            <AttemptView key={attempt.attempt} attempt={attempt} />
          ))}
        </Stack>
      )}
    </Panel>
  );
}
