import { PenstockError } from "@penstock/client";
import { EXIT, UsageError } from "../failures.ts";
import type { Globals } from "../globals.ts";
import { withSession } from "../session.ts";
import { note, print, printJson } from "../terminal/output.ts";
import { oneLine } from "../terminal/text.ts";

export async function remove(refs: string[], globals: Globals): Promise<void> {
  if (refs.includes("")) throw new UsageError("A ref cannot be empty.");
  const removed: string[] = [];
  const notFound: string[] = [];
  await withSession(globals, async ({ client }) => {
    // Check the tenant first. An unknown one gives 404 too, which would be reported as refs that do not exist.
    await client.me();
    for (const ref of new Set(refs)) {
      try {
        await client.items.remove(ref);
        removed.push(ref);
        if (!globals.json) print(`Erased ${oneLine(ref)}.`);
      } catch (error) {
        if (!(error instanceof PenstockError && error.status === 404)) throw error;
        notFound.push(ref);
        note(`There is no ref ${oneLine(ref)}.`);
      }
    }
  });
  if (globals.json) printJson({ removed, notFound });
  if (notFound.length > 0) process.exitCode = EXIT.incomplete;
}
