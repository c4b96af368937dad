// The services retry a statement that a deadlock has ended, so only Postgres's log shows that there was one.
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execute } from "../database.ts";
import { until } from "../until.ts";
import { FILE_ID, POSTGRES_LOG, runVariable, SHARED_POSTGRES } from "./test-run.ts";

const DEADLOCK = "ERROR:  deadlock detected";

/** Takes a line of a private Postgres's log. If it tells of a deadlock, the running test file will fail. */
export function noteDeadlock(line: string): void {
  const log = process.env[POSTGRES_LOG];
  if (log && line.includes(DEADLOCK)) appendFileSync(log, `${runVariable(FILE_ID)} (private) ${line}\n`);
}

/** Does the same for the whole log of a local stack that a command has run. Call it before removing the folder. */
export function noteDeadlocksOfStack(dataDir: string): void {
  const log = join(dataDir, "logs", "postgres.log");
  if (existsSync(log)) readFileSync(log, "utf8").split("\n").forEach(noteDeadlock);
}

/** Each deadlock in a database of the running test file, with the statements that met if Postgres logged them. */
export async function findDeadlocks(): Promise<string[]> {
  // The log passes through another process. Once this marker has arrived, so has every line before it.
  const marker = randomUUID();
  await execute(runVariable(SHARED_POSTGRES), `do $$ begin raise log '${marker}'; end $$`);
  const log = await until("the log of the shared Postgres", () => {
    const text = readFileSync(runVariable(POSTGRES_LOG), "utf8");
    return text.includes(marker) && text;
  });
  // A message starts with the name of its database, and its further lines start with a tab.
  const messages = log.split(/\n(?!\t)/).filter((message) => message.startsWith(runVariable(FILE_ID)));
  return messages.flatMap((message, index) => {
    if (!message.includes(DEADLOCK)) return [];
    const next = messages[index + 1];
    return next?.includes("DETAIL:") ? `${message}\n${next}` : message;
  });
}
