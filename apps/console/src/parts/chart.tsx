import { Box, Center, Group } from "@mantine/core";
import { lazy, type ReactNode, Suspense } from "react";
import type { PlotProps } from "./plot.tsx";
import { Dot } from "./states.tsx";

/** Loaded later, since the chart library is a quarter of the console's size and the figures need not wait for it. */
const Plot = lazy(async () => ({ default: (await import("./plot.tsx")).Plot }));

export function Chart<Row>(props: PlotProps<Row>): ReactNode {
  if (!props.series.some(({ of }) => props.rows.some(of)))
    return (
      <Center h={208} c="dimmed">
        None in this period
      </Center>
    );
  return (
    <>
      <Box h={180} pos="relative">
        <Suspense>
          <Plot {...(props as PlotProps<unknown>)} />
        </Suspense>
      </Box>
      <Group justify="center" mt="xs" c="dimmed" fz="xs">
        {props.series.map(({ label, colour }) => (
          <Dot key={label} colour={colour}>
            {label}
          </Dot>
        ))}
      </Group>
    </>
  );
}
