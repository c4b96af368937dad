import { Box, Code, Group, Progress } from "@mantine/core";
import type { BatchStatus, Counts, ItemState, Warning } from "@penstock/contracts";
import type { ReactNode } from "react";
import { number } from "../format.ts";
import { COLOURS, STATES } from "../theme.ts";

export function Dot({ colour, children }: { colour: string; children: ReactNode }): ReactNode {
  return (
    <Group component="span" display="inline-flex" gap={6} wrap="nowrap" align="baseline">
      <Box component="span" w={8} h={8} flex="none" bdrs="xl" bg={colour} />
      <span>{children}</span>
    </Group>
  );
}

export function State({ is }: { is: ItemState | BatchStatus }): ReactNode {
  return <Dot colour={COLOURS[is]}>{is}</Dot>;
}

/** A reason or a warning. */
export function Because({ reason }: { reason: Warning | null | undefined }): ReactNode {
  return (
    reason && (
      <span className="wraps">
        <Code>{reason.code}</Code> {reason.message}
      </span>
    )
  );
}

export function finishedOf({ succeeded, rejected, failed, cancelled }: Counts): number {
  return succeeded + rejected + failed + cancelled;
}

/** A bar of the items in each state. Pending items are its empty part. */
export function CountsBar({ counts, size }: { counts: Counts; size: number }): ReactNode {
  const states = STATES.filter((state) => state !== "pending" && counts[state] > 0);
  const label = `${number(finishedOf(counts))} of ${number(counts.requested)} finished`;
  return (
    <Progress.Root size={size} miw={90} transitionDuration={300} role="img" aria-label={label}>
      {states.map((state) => (
        <Progress.Section
          key={state}
          withAria={false}
          value={(100 * counts[state]) / counts.requested}
          color={COLOURS[state]}
          miw={3}
        />
      ))}
    </Progress.Root>
  );
}
