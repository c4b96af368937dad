import { alpha, parseThemeColor, useComputedColorScheme, useMantineTheme } from "@mantine/core";
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartOptions,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import type { ReactNode } from "react";
import { Chart as ChartCanvas } from "react-chartjs-2";

Chart.register(BarController, BarElement, LineController, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, Filler, Tooltip);

export interface PlotProps<Row> {
  type: "bar" | "line";
  /** What it shows, for those who cannot see it. */
  description: string;
  rows: Row[];
  /** One for each row. */
  labels: string[];
  /** Stacked. Null leaves a gap. */
  series: { label: string; colour: string; of(row: Row): number | null }[];
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const shortNumber = (value: string | number): string => compact.format(Number(value));

export function Plot<Row>({ type, description, rows, labels, series }: PlotProps<Row>): ReactNode {
  const theme = useMantineTheme();
  const dark = useComputedColorScheme() === "dark";
  const ticks = {
    color: dark ? theme.colors.dark[1] : theme.colors.gray[7],
    font: { family: theme.fontFamily },
  };
  const options: ChartOptions<"bar" | "line"> = {
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: "index", intersect: false },
    elements: { point: { radius: 0 }, line: { borderWidth: 1.5, fill: "stack" } },
    scales: {
      x: {
        stacked: true,
        grid: { display: false },
        ticks: { ...ticks, maxRotation: 0, autoSkipPadding: 40 },
      },
      y: {
        stacked: true,
        min: 0,
        border: { display: false },
        grid: { color: dark ? theme.colors.dark[5] : theme.colors.gray[2] },
        ticks: { ...ticks, maxTicksLimit: 5, precision: 0, callback: shortNumber },
      },
    },
  };
  const datasets = series.map(({ label, colour, of }) => {
    const { value } = parseThemeColor({ color: colour, theme });
    const backgroundColor = type === "line" ? alpha(value, 0.2) : value;
    return { label, data: rows.map(of), borderColor: value, backgroundColor };
  });
  return <ChartCanvas type={type} data={{ labels, datasets }} options={options} aria-label={description} />;
}
