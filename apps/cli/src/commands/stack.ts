import { type StackInfo, stopStack, superviseStack } from "@penstock/local-stack";
import { bundleOf } from "../bundles.ts";
import type { Globals } from "../globals.ts";
import { dataDirOf } from "../session.ts";
import { note, print, printJson } from "../terminal/output.ts";
import { oneLine, printable, toJson } from "../terminal/text.ts";

export function up(options: Globals & { port?: number; workers?: number }): Promise<void> {
  const dataDir = dataDirOf(options);
  const onReady = (info: StackInfo): void => {
    if (options.json) print(toJson(info));
    else {
      print(
        `Penstock is running at ${info.url}`,
        `  Console:        ${info.url}/#key=${encodeURIComponent(info.adminKey)}`,
        `  Admin key:      ${info.adminKey}`,
        `  Data and logs:  ${oneLine(dataDir)}`,
        "Ctrl-C stops it.",
      );
    }
  };
  const { port, workers } = options;
  const log = (message: string): void => note(printable(message));
  return superviseStack({ dataDir, port, workers, env: process.env, bundleOf, log, onReady });
}

export async function down(globals: Globals): Promise<void> {
  const stopped = await stopStack(dataDirOf(globals));
  if (globals.json) printJson({ stopped });
  else print(stopped ? "The local stack has stopped." : "The local stack is not running.");
}
