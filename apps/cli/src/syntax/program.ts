import { Command } from "@commander-js/extra-typings";
import manifest from "../../../../package.json" with { type: "json" };
import { printable } from "../terminal/text.ts";
import { addBatchCommands } from "./batches.ts";
import { addStackCommands } from "./stack.ts";
import { addSubmitCommands } from "./submit.ts";
import { addTenantCommands } from "./tenants.ts";
import { addUpkeepCommands } from "./upkeep.ts";
import { ascii, filled, type Program } from "./values.ts";

const EPILOGUE = `
Commands use PENSTOCK_URL and PENSTOCK_API_KEY if they are set, and else the
local stack, which they start and stop as needed.

Exit status: 0 all succeeded, 1 could not run, 2 usage, 3 some items did not
succeed or are blocked, or drift remains.`;

/** Declares the commands. A command's code is loaded only when it runs, so that it loads no other's libraries. */
export function createProgram(): Program {
  const program = new Command("penstock")
    .description(manifest.description)
    .version(manifest.version)
    .option("--tenant <id>", "the tenant to act for (default: the key's, or default)", ascii)
    .option("--data <dir>", "the local stack's folder (default: PENSTOCK_DATA)", filled)
    .option("--json", "print only JSON on standard output")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .showHelpAfterError("Add --help for usage.")
    .addHelpText("after", EPILOGUE)
    .exitOverride();
  addSubmitCommands(program);
  addBatchCommands(program);
  addTenantCommands(program);
  addUpkeepCommands(program);
  addStackCommands(program);
  return program;
}
