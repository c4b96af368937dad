import { Option } from "@commander-js/extra-typings";
import type { Program } from "./values.ts";

export function addUpkeepCommands(program: Program): void {
  program.commandsGroup("Upkeep:");
  program
    .command("reconcile")
    .description("compare the store with its manifest, repair it, audit the ledger and apply retention")
    .option("--dry-run", "report, and change nothing")
    .option("--deep", "read every object and compare its checksum")
    .option("--prune", "delete orphans that are past the grace period")
    .addOption(
      new Option("--rebuild", "take a store that has no marker as this database's, and fill it").conflicts(
        "prune",
      ),
    )
    .action(async (_, command) =>
      (await import("../commands/reconcile.ts")).reconcile(command.optsWithGlobals()),
    );
  program
    .command("remove")
    .description("erase refs' text, summaries, uploads and thumbnails for good; the ledger stays")
    .argument("<ref...>", "a product's or ticket's id, as it was submitted")
    .action(async (refs) => (await import("../commands/remove.ts")).remove(refs, program.opts()));
}
