import { Box, Center, Group } from "@mantine/core";
import { lazy, type ReactNode, Suspense } from "react";
import type { PlotProps } from "./plot.tsx";
import { Dot } from "./states.tsx";

/** The chart library is a quarter of the console, and figures need not wait for it. */
const Plot = lazy(async () => ({ default: (await import("./plot.tsx")).Plot }));

export function Chart(props: PlotProps): ReactNode {
  if (!props.series.some(({ values }) => values.some(Boolean)))
    return (
      <Center h={208} c="dimmed">
        None in this period
      </Center>
    );
  return (
    <>
      <Box h={180} pos="relative">
        <Suspense>
          <Plot {...props} />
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
