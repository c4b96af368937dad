import { type StackInfo, stopStack, superviseStack } from "@penstock/local-stack";
import { bundleOf } from "../bundles.ts";
import type { Globals } from "../globals.ts";
import { dataDirOf } from "../session.ts";
import { note, print, printResult } from "../terminal/output.ts";
import { oneLine, printable, toJson } from "../terminal/text.ts";

const welcome = ({ url, adminKey }: StackInfo, dataDir: string): string[] => [
  `Penstock is running at ${url}`,
  `  Console:        ${url}/#key=${encodeURIComponent(adminKey)}`,
  `  Admin key:      ${adminKey}`,
  `  Data and logs:  ${oneLine(dataDir)}`,
  "Ctrl-C stops it.",
];

export function up(options: Globals & { port?: number; workers?: number }): Promise<void> {
  const dataDir = dataDirOf(options);
  const onReady = (info: StackInfo): void =>
    print(...(options.json ? [toJson(info)] : welcome(info, dataDir)));
  const { port, workers } = options;
  const log = (message: string): void => note(printable(message));
  return superviseStack({ dataDir, port, workers, env: process.env, bundleOf, log, onReady });
}

export async function down(globals: Globals): Promise<void> {
  const stopped = await stopStack(dataDirOf(globals));
  printResult(
    globals,
    { stopped },
    stopped ? "The local stack has stopped." : "The local stack is not running.",
  );
}
