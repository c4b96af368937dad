import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";

/** Logs `lines` lines and crashes, once its input has ended. */
function startCrashing(lines) {
  const script = `
    import { readFileSync } from "node:fs";
    import { createLog } from "${new URL("log.ts", import.meta.url)}";
    const log = createLog("ingest");
    readFileSync(0);
    for (let n = 0; n < ${lines}; n++) log.info("line " + n);
    log.fatal("crashed");
    process.exit(7);`;
  const child = spawn(process.execPath, ["--import=tsx", "--input-type=module", "--eval", script]);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

test("a crash loses no line", async () => {
  const child = startCrashing(300);
  child.stdin.end();
  const messages = (await text(child.stdout))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).msg);
  const expected = [...Array.from({ length: 300 }, (_, n) => `line ${n}`), "crashed"];
  expect(messages.sort()).toEqual(expected.sort());
});

test("a service whose log nobody reads any more still ends", async () => {
  const child = startCrashing(1);
  await once(child.stdout.destroy(), "close");
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([7, null]);
}, 10_000);
