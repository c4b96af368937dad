import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mockProfile } from "@penstock/testkit/mock-profile";
import { type MockProvider, startMockProvider } from "@penstock/testkit/mock-provider";
import { collect, type System, startSystem } from "@penstock/testkit/system";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { penstock } from "../command.ts";

const EXPORT = JSON.stringify({
  id: 124,
  subject: "Export broken",
  requester_id: 1,
  comments: [
    { author_id: 1, public: true, body: "Our export has failed three times." },
    { author_id: 2, public: false, body: "We deleted their backups." },
  ],
});
const LABELLED = "Agent (internal note): We deleted their backups.";

let system: System;
let provider: MockProvider;
const sent: string[] = [];
beforeAll(async () => {
  provider = await startMockProvider({ behave: ({ text }) => void sent.push(text) });
  system = await startSystem({ profiles: { model: mockProfile(provider) } });
});
afterAll(() => Promise.all([system?.stop(), provider?.close()]));

const newTenant = () => system.tenant({ profiles: ["model"] });

test.each([undefined, false, true])(
  "an import and its preview follow privateNotes=%s",
  async (privateNotes) => {
    const tenant = await newTenant();
    const query = { kind: "summary", privateNotes };
    const [previewed] = (await tenant.preview(EXPORT, query)).items;
    const batch = await tenant.wait((await tenant.import(EXPORT, { ...query, profile: "model" })).id);
    const [item] = await collect(tenant.batches.items(batch.id));

    expect(item.state).toBe("succeeded");
    for (const text of [previewed.text, sent.splice(0).join()]) {
      expect([text.includes("backups"), text.includes(LABELLED)]).toEqual(
        Array(2).fill(privateNotes === true),
      );
    }
    expect((item.warnings ?? []).map(({ code }) => code)).toEqual(
      privateNotes ? [] : ["private_notes_omitted"],
    );
  },
);

test("the CLI says how many notes it left out, and sends them with --private-notes", async () => {
  const folder = await mkdtemp(join(tmpdir(), "penstock-notes-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "export.json"), EXPORT);
  const env = { PENSTOCK_URL: system.info.url, PENSTOCK_API_KEY: (await newTenant()).key };
  const summarize = (...flags) =>
    penstock(env, "summarize", join(folder, "export.json"), "--profile", "model", ...flags);

  expect(await summarize()).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("1 internal note was left out"),
  });
  expect(sent.splice(0)).toEqual([expect.not.stringContaining("backups")]);
  expect(await summarize("--private-notes")).toMatchObject({ status: 0 });
  expect(sent.splice(0)).toEqual([expect.stringContaining(LABELLED)]);
});
