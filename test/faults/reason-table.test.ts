import { readFile } from "node:fs/promises";
import { ReasonCode } from "@penstock/contracts";
import { expect, test } from "vitest";

test("the page on operations gives every reason code a state, a cause and advice", async () => {
  const page = await readFile(new URL("../../docs/operations.md", import.meta.url), "utf8");
  const table = page.slice(page.indexOf("## Reason codes"));
  const codes = [...table.matchAll(/^\| `(\w+)` +(\| [^|\s][^|]* ){3}\|$/gm)].map(([, code]) => code);
  expect(codes.toSorted()).toEqual(ReasonCode.options.toSorted());
});
