import { Option } from "@commander-js/extra-typings";
import type { Program } from "./values.ts";
import { detachOption, idOf, outOption, SAVES_RESULTS, wholeNumber } from "./values.ts";

const load = () => import("../commands/batches.ts");

export function addBatchCommands(program: Program): void {
  program.commandsGroup("Batches:");

  program
    .command("batches")
    .description("list batches, newest first")
    .option("--limit <n>", "only this many", wholeNumber(1, 1e9))
    .action(async (_, command) => (await load()).batches(command.optsWithGlobals()));

  program
    .command("status")
    .description("show how a batch stands, and what did not succeed")
    .addArgument(idOf("batch"))
    .option("--wait", "wait for the batch's end, and exit as its submit would")
    .addOption(outOption(`wait, then ${SAVES_RESULTS}`).implies({ wait: true }))
    .action(async (id, _, command) => (await load()).status(id, command.optsWithGlobals()));

  program
    .command("items")
    .description("list a batch's items")
    .addArgument(idOf("batch"))
    .option("--state <state>", "only those in this state, such as rejected or failed")
    .action(async (id, _, command) => (await load()).items(id, command.optsWithGlobals()));

  program
    .command("results")
    .description("print or save a batch's results")
    .addArgument(idOf("batch"))
    .addOption(new Option("--format <format>", "(default: csv)").choices(["csv", "jsonl"] as const))
    .addOption(outOption(SAVES_RESULTS).conflicts("format"))
    .action(async (id, _, command) =>
      (await import("../commands/results.ts")).results(id, command.optsWithGlobals()),
    );

  program
    .command("retry")
    .description("run a batch's failed items again, and wait")
    .addArgument(idOf("batch"))
    .option(
      "--state <states>",
      "any of failed,rejected,cancelled (default: failed)",
      (text, earlier?: string[]) => [...(earlier ?? []), ...text.split(",")],
    )
    .addOption(outOption(SAVES_RESULTS))
    .addOption(detachOption())
    .action(async (id, _, command) => (await load()).retry(id, command.optsWithGlobals()));

  program
    .command("cancel")
    .description("cancel a batch's unfinished items")
    .addArgument(idOf("batch"))
    .action(async (id, _, command) => (await load()).cancel(id, command.optsWithGlobals()));

  program
    .command("trace")
    .description("show an item's attempts and stages as a waterfall")
    .addArgument(idOf("item"))
    .action(async (id, _, command) => (await load()).trace(id, command.optsWithGlobals()));
}
