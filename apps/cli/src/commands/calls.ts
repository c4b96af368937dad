import { type Call, CallOutcome, ReleaseRequest } from "@penstock/contracts";
import { checked } from "../failures.ts";
import type { Globals } from "../globals.ts";
import { asOperator } from "../session.ts";
import { describeAmount, time } from "../terminal/format.ts";
import { printResult } from "../terminal/output.ts";
import { type Column, printList } from "../terminal/table.ts";

const COLUMNS: Column<Call>[] = [
  { title: "call", cell: ({ id }) => id },
  { title: "sent", cell: ({ at }) => time(at) },
  { title: "tenant", cell: ({ tenant }) => tenant },
  { title: "profile", cell: ({ profile }) => profile },
  { title: "hold", cell: ({ hold }) => describeAmount(hold) },
  { title: "item", cell: ({ itemId }) => itemId },
];

export function listCalls(options: Globals & { outcome: string }): Promise<void> {
  const outcome = checked(CallOutcome, options.outcome, "--outcome");
  return asOperator(options, (client) =>
    printList(
      options,
      client.calls.list({ outcome, tenant: options.tenant }),
      COLUMNS,
      `No call is ${outcome}.`,
    ),
  );
}

export async function releaseCall(id: string, options: Globals & { reason: string }): Promise<void> {
  const { reason } = checked(ReleaseRequest, { reason: options.reason }, "");
  const call = await asOperator(options, (client) => client.calls.release(id, reason));
  printResult(options, call, `Gave ${describeAmount(call.hold)} back to the budget of ${call.tenant}.`);
}
