import type { Globals } from "../globals.ts";
import { checkOut } from "../outputs/check-out.ts";
import { save } from "../outputs/save.ts";
import { withSession } from "../session.ts";
import { note, printDownload, printResult } from "../terminal/output.ts";
import { printList } from "../terminal/table.ts";

export function results(
  id: string,
  options: Globals & { format?: "csv" | "jsonl"; out?: string },
): Promise<void> {
  const { format = "csv", out, json } = options;
  return withSession(options, async (session) => {
    const { client } = session;
    const batch = await client.batches.get(id);
    if (batch.status === "running") note("The batch is still running: these are its results so far.");
    if (!out && json && format === "csv") return printList(options, client.batches.items(id), [], "");
    if (!out) return printDownload(await client.batches.results(id, format));
    await checkOut(batch.kind, out);
    printResult(options, batch, ...(await save(session, batch, out)));
  });
}
