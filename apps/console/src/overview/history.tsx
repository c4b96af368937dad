import { Text } from "@mantine/core";
import type { Overview, Sample } from "@penstock/contracts";
import type { ReactNode } from "react";
import { number } from "../format.ts";
import { Chart } from "../parts/chart.tsx";
import { Columns, Panel } from "../parts/layout.tsx";
import { COLOURS } from "../theme.ts";

function describeStep(seconds: number): { name: string; format: Intl.DateTimeFormatOptions } {
  if (seconds < 60) return { name: `${seconds} seconds`, format: { timeStyle: "medium" } };
  if (seconds < 3600) return { name: `${seconds / 60} minutes`, format: { timeStyle: "short" } };
  return { name: `${seconds / 3600} hours`, format: { weekday: "short", hour: "numeric" } };
}

export function History({ overview: { samples, stepSeconds } }: { overview: Overview }): ReactNode {
  const step = describeStep(stepSeconds);
  const times = new Intl.DateTimeFormat(undefined, step.format);
  const labels = samples.map(({ at }) => times.format(new Date(at)));
  const peak = (of: (sample: Sample) => number): string => number(Math.max(...samples.map(of)));
  return (
    <Columns>
      <Panel title="Throughput" aside={<Text c="dimmed">Items finished per {step.name}</Text>}>
        <Chart
          type="bar"
          description={`At most ${peak((sample) => sample.succeeded)} items succeeded in ${step.name}`}
          rows={samples}
          labels={labels}
          series={[
            { label: "succeeded", colour: COLOURS.succeeded, of: (each) => each.succeeded },
            { label: "rejected or failed", colour: COLOURS.failed, of: (each) => each.unsuccessful },
          ]}
        />
      </Panel>
      <Panel title="Queue depth" aside={<Text c="dimmed">Unfinished items</Text>}>
        <Chart
          type="line"
          description={`At most ${peak(({ depth }) => (depth ? depth.thumbnail + depth.summary : 0))} items were unfinished`}
          rows={samples}
          labels={labels}
          series={[
            { label: "thumbnails", colour: "cyan.6", of: ({ depth }) => depth?.thumbnail ?? null },
            { label: "summaries", colour: "indigo.4", of: ({ depth }) => depth?.summary ?? null },
          ]}
        />
      </Panel>
    </Columns>
  );
}
