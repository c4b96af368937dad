import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type MockProvider, startMockProvider } from "@penstock/testkit/mock-provider";
import { startTestStack, type TestStack } from "@penstock/testkit/stack";
import { afterAll, beforeAll, expect, test } from "vitest";
import { penstock } from "../fixtures/cli.ts";
import { folderWith } from "../fixtures/folder.ts";

const TICKETS = "id,body\nT-1,The lid arrived cracked.\nT-2,I was charged twice for one order.\n";

let stack: TestStack;
let provider: MockProvider;
let config: string;
let env: NodeJS.ProcessEnv;

beforeAll(async () => {
  provider = await startMockProvider({
    behave: ({ text }, nth) => (text.includes("flaky") && nth === 1 ? "reset" : undefined),
  });
  config = await mkdtemp(join(tmpdir(), "penstock-cli-"));
  const PENSTOCK_PROFILES = join(config, "profiles.json");
  const fast = {
    provider: "openai",
    model: "small",
    baseUrl: provider.openaiUrl,
    contextTokens: 8000,
    maxOutputTokens: 100,
    usdPerMillionTokens: { input: 1, output: 2 },
  };
  await writeFile(PENSTOCK_PROFILES, JSON.stringify({ fast }));
  stack = await startTestStack({ env: { PENSTOCK_PROFILES } });
  env = { PENSTOCK_DATA: stack.dataDir, PENSTOCK_PROFILES };
});
afterAll(() => Promise.all([stack.stop(), provider.close(), rm(config, { recursive: true })]));

const placeWith = async (files) => ({ cwd: await folderWith(files), env });
const json = async (place, ...args) => JSON.parse((await penstock(place, ...args, "--json")).stdout);

test("summaries are printed, or saved as CSV or JSON Lines", async () => {
  const place = await placeWith({ "t.csv": TICKETS, "docs/a/note.md": "The lamp flickers." });
  expect(await penstock(place, "summarize", "t.csv", "docs")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /^T-1\n {2}The lid arrived cracked\.\n.*a\/note\.md\n {2}The lamp.*3 succeeded/s,
    ),
  });
  await penstock(place, "summarize", "t.csv", "--out", "new/s.csv");
  expect(await readFile(join(place.cwd, "new/s.csv"), "utf8")).toMatch(/summary\r\nT-1,.*cracked/);
  await penstock(place, "summarize", "t.csv", "--out", "s.jsonl");
  const [line] = (await readFile(join(place.cwd, "s.jsonl"), "utf8")).split("\n");
  expect(JSON.parse(line)).toMatchObject({ ref: "T-1", summary: "The lid arrived cracked." });
});

test("a dry run estimates the cost at the profile's prices, and calls nobody", async () => {
  const calls = provider.bill.length;
  const place = await placeWith({ "t.csv": `${TICKETS}T-3,The lid arrived cracked.` });
  const { items, estimate } = await json(place, "summarize", "t.csv", "--profile", "fast", "--dry-run");
  expect([items.length, estimate.calls, provider.bill.length]).toEqual([3, 2, calls]);
  const { inputTokens, outputTokens, costUsd } = estimate.usage;
  expect(inputTokens).toBeGreaterThan(0);
  expect(Number(costUsd)).toBe((inputTokens + 2 * outputTokens) / 1e6);
});

test("a spent budget ends with status 3 and the way out, and the statement then lists every document", async () => {
  const place = await placeWith({ "t.csv": TICKETS });
  await penstock(place, "tenants", "create", "desk", "--profile", "fast", "--budget-tokens", "1");
  const blocked = await penstock(place, "summarize", "t.csv", "--tenant", "desk");
  expect(blocked).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/2 × budget_exceeded.*tenants set desk --budget/s),
  });

  await penstock(place, "tenants", "set", "desk", "--budget-tokens", "none");
  const id = /^Batch (\S+):/.exec(blocked.stdout)[1];
  const { status, usage } = await json(place, "status", id, "--wait", "--tenant", "desk");
  expect(status).toBe("succeeded");
  expect(await json(place, "usage", "--tenant", "desk")).toMatchObject({
    documents: 2,
    usage,
    entries: [{}, {}],
  });
  expect((await penstock(place, "usage", "--tenant", "desk")).stdout).toMatch(
    /^T-2 +succeeded +fast +measured/m,
  );
  expect(
    (await penstock(place, "usage", "--tenant", "desk", "--csv")).stdout.trim().split("\n"),
  ).toHaveLength(3);
  expect((await penstock(place, "usage", "--all", "--csv")).stdout).toMatch(
    new RegExp(`^desk,[\\d-]+,2,.*${usage.costUsd}`, "m"),
  );
});

test("instructions that builtin ignores, and a profile that no worker has, are named", async () => {
  const place = await placeWith({ "a.txt": "The lamp flickers." });
  expect(await penstock(place, "summarize", "a.txt", "--instructions", "In French.")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^Warning: .*ignores instructions/m),
  });
  const created = await penstock(place, "tenants", "create", "typo", "--profile", "fsat");
  expect(created.stderr).toMatch(/^Warning: .*"fsat"/m);
  expect(created.stdout).not.toContain("warnings");
  expect((await penstock(place, "tenants", "set", "typo", "--profile", "fast")).stderr).toBe("");
});

test("a call that was cut off is listed, and can be released", async () => {
  const place = await placeWith({ "a.txt": "A flaky line." });
  await penstock(place, "tenants", "create", "cut", "--profile", "fast");
  expect((await penstock(place, "summarize", "a.txt", "--tenant", "cut")).status).toBe(0);
  const { data } = await json(place, "calls");
  expect(data).toMatchObject([{ tenant: "cut", outcome: "unknown" }]);
  expect(
    (await penstock(place, "calls", "release", data[0].id, "--reason", "Not on the invoice")).status,
  ).toBe(0);
  expect((await json(place, "calls")).data).toEqual([]);
});
