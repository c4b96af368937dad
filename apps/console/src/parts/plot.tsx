import { alpha, parseThemeColor, useComputedColorScheme, useMantineTheme } from "@mantine/core";
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import { type ReactNode, useEffect, useRef } from "react";

Chart.register(BarController, BarElement, LineController, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, Filler, Tooltip);

export interface PlotProps {
  type: "bar" | "line";
  /** What it shows, for those who cannot see it. */
  description: string;
  labels: string[];
  /** Stacked. Null leaves a gap. */
  series: { label: string; colour: string; values: (number | null)[] }[];
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function Plot({ type, description, labels, series }: PlotProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<"bar" | "line", (number | null)[], string>>(null);
  const theme = useMantineTheme();
  const dark = useComputedColorScheme() === "dark";

  useEffect(() => {
    if (!canvas.current) return;
    const ticks = {
      color: dark ? theme.colors.dark[1] : theme.colors.gray[7],
      font: { family: theme.fontFamily },
    };
    const created: typeof chart.current = new Chart(canvas.current, {
      type,
      data: { labels: [], datasets: [] },
      options: {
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
            ticks: {
              ...ticks,
              maxTicksLimit: 5,
              precision: 0,
              callback: (value) => compact.format(Number(value)),
            },
          },
        },
      },
    });
    chart.current = created;
    return () => created.destroy();
  }, [type, theme, dark]);

  useEffect(() => {
    if (!chart.current) return;
    chart.current.data.labels = labels;
    chart.current.data.datasets = series.map(({ label, colour, values }) => {
      const { value } = parseThemeColor({ color: colour, theme });
      const backgroundColor = type === "line" ? alpha(value, 0.2) : value;
      return { label, data: values, borderColor: value, backgroundColor };
    });
    chart.current.update();
  });

  return <canvas ref={canvas} role="img" aria-label={description} />;
}
