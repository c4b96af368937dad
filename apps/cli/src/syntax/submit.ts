import type { Program } from "./values.ts";
import { ascii, detachOption, filled, outOption } from "./values.ts";

const load = () => import("../commands/submit.ts");

export function addSubmitCommands(program: Program): void {
  program.commandsGroup("Work:");
  const submitting = (name: string, summary: string, inputs: string) =>
    program
      .command(name)
      .description(summary)
      .argument("<input...>", inputs)
      .option("--dry-run", "show how the inputs are read, and start nothing")
      .addOption(detachOption())
      .option("--idempotency-key <key>", "the same inputs under this key give the same batch", ascii)
      .option("--id-column <name>", "the column that holds each item's ref", filled);

  submitting(
    "thumbnails",
    "make thumbnails of a catalogue or of images",
    "catalogue files, images or folders",
  )
    .option("--url-column <name>", "the column that holds a catalogue's images", filled)
    .addOption(outOption("a folder for the thumbnails, the results and a contact sheet"))
    .option("--preset <name>", "the sizes and formats to make (default: default)")
    .option("--base-url <url>", "the site that the catalogue's relative paths are on")
    .action(async (inputs, _, command) => {
      await (await load()).submit("thumbnail", inputs, command.optsWithGlobals());
    });

  submitting("summarize", "summarize tickets or documents", "ticket exports, documents or folders")
    .option("--text-column <name>", "the column that holds a ticket's text", filled)
    .addOption(outOption("a .csv or .jsonl file for the summaries"))
    .option("--profile <name>", "the model to use (default: the tenant's)")
    .option("--instructions <text>", "what the summaries should be like")
    .option("--private-notes", "include the help desk's internal notes, with a label")
    .action(async (inputs, _, command) => {
      await (await load()).submit("summary", inputs, command.optsWithGlobals());
    });
}
