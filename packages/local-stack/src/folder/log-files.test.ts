import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../fixtures/scratch-folder.ts";
import { openLogFiles } from "./log-files.ts";

test("a log keeps its newest lines in two files of bounded size", async () => {
  const dir = await scratchFolder();
  const files = openLogFiles(dir, 8);
  for (let line = 100; line < 107; line++) {
    files.write("ingest", String(line));
    files.flush();
  }
  expect(await readdir(dir)).toEqual(["ingest.log", "ingest.log.1"]);
  expect(await readFile(join(dir, "ingest.log.1"), "utf8")).toBe("104\n105\n");
  expect(await readFile(join(dir, "ingest.log"), "utf8")).toBe("106\n");
});
