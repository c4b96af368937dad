import { Argument } from "@commander-js/extra-typings";
import { SERVICES } from "@penstock/contracts";
import type { Program } from "./values.ts";
import { outOption, wholeNumber } from "./values.ts";

const loadStack = () => import("../commands/stack.ts");
const loadRun = () => import("../commands/run.ts");

export function addStackCommands(program: Program): void {
  program.commandsGroup("Services:");

  program
    .command("up")
    .description("run the local stack until a signal")
    .option("--port <n>", "the API's port, or 0 for any free one (default: 4000)", wholeNumber(0, 65_535))
    .option("--workers <n>", "processes for each kind of worker (default: 1)", wholeNumber(1, 256))
    .action(async (_, command) => (await loadStack()).up(command.optsWithGlobals()));

  program
    .command("down")
    .description("stop the local stack")
    .action(async () => (await loadStack()).down(program.opts()));

  program
    .command("run")
    .description("run one service, configured by the environment")
    .addArgument(new Argument("<service>", "the service").choices(SERVICES))
    .action(async (name) => (await loadRun()).run(name, program.opts()));

  program
    .command("migrate")
    .description("apply migrations to DATABASE_URL")
    .action(async () => (await loadRun()).run("migrate", program.opts()));

  // It needs the examples, which only a clone has.
  program
    .command("demo", { hidden: true })
    .addOption(outOption("a folder for the thumbnails (default: out, in the clone)"))
    .action(async (_, command) => (await import("../commands/demo.ts")).demo(command.optsWithGlobals()));
}
