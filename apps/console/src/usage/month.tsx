import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";

const names = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

export const monthName = (month: string): string => names.format(new Date(month));

function shifted(month: string, by: number): string {
  const date = new Date(month);
  date.setUTCMonth(date.getUTCMonth() + by);
  return date.toISOString().slice(0, 7);
}

/** Every day of the month, as YYYY-MM-DD. */
export function daysOf(month: string): string[] {
  const length = new Date(Date.parse(shifted(month, 1)) - 1).getUTCDate();
  return Array.from({ length }, (_, index) => `${month}-${String(index + 1).padStart(2, "0")}`);
}

/** The month in the address, or else the current one. Budgets run by months in UTC. */
export function useMonth(): string {
  const asked = useSearchParams()[0].get("month") ?? "";
  return /^\d{4}-(0[1-9]|1[0-2])$/.test(asked) ? asked : new Date().toISOString().slice(0, 7);
}

export function MonthSteps({ month }: { month: string }): ReactNode {
  return (
    <Button.Group>
      <Button component={Link} to={`?month=${shifted(month, -1)}`} variant="default">
        ‹ Earlier
      </Button>
      <Button component={Link} to={`?month=${shifted(month, 1)}`} variant="default">
        Later ›
      </Button>
    </Button.Group>
  );
}
