import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { CommandError, fileProblem, UsageError } from "../failures.ts";
import { unlessInterrupted } from "../interruption.ts";

/** JSON as it was typed, or from the file that is named, or from standard input for `-`. */
export async function readJsonArgument(argument: string): Promise<unknown> {
  const typed = argument.trimStart().startsWith("{");
  const read = (): Promise<string> =>
    text(argument === "-" ? process.stdin : createReadStream(argument)).catch((error) => {
      throw new CommandError(`${argument} ${fileProblem(error)}.`);
    });
  const json = typed ? argument : await unlessInterrupted(read());
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new UsageError(`${typed ? "The argument" : argument} is not JSON: ${(error as Error).message}`);
  }
}
