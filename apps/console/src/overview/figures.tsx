import type { Overview } from "@penstock/contracts";
import type { ReactNode } from "react";
import { between, duration, number, sum } from "../format.ts";
import { Columns, Figure, To } from "../parts/layout.tsx";
import { pathTo, useScope } from "../scope.ts";

export function Figures({ overview, period }: { overview: Overview; period: string }): ReactNode {
  const { at, oldest, backlog, samples } = overview;
  const { tenant } = useScope();
  const waiting = Object.entries(backlog).filter(([, count]) => count > 0);
  return (
    <Columns least={160}>
      <Figure title="Oldest unfinished item" value={oldest ? duration(between(oldest.since, at)) : "None"}>
        {oldest ? (
          <>
            <To path={pathTo(oldest.tenant, "items", oldest.id)}>{oldest.ref}</To>
            {!tenant && ` of ${oldest.tenant}`} is {oldest.state}
            {oldest.reason && `: ${oldest.reason.code}`}
          </>
        ) : (
          "Everything has finished"
        )}
      </Figure>
      <Figure title="Unfinished items" value={number(sum(Object.values(backlog)))}>
        {waiting.map(([state, count]) => `${number(count)} ${state}`).join(", ") || "Nothing is waiting"}
      </Figure>
      <Figure title="Succeeded" value={number(sum(samples.map((sample) => sample.succeeded)))}>
        In the last {period}
      </Figure>
      <Figure title="Rejected or failed" value={number(sum(samples.map((sample) => sample.unsuccessful)))}>
        In the last {period}, not counting bad rows
      </Figure>
    </Columns>
  );
}
