import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { KEY, startProvider, whole } from "../../fixtures/provider.ts";
import { worstCase } from "../plan.ts";

test.each([
  ["openai", "/openai/deployments/small", "/openai/deployments/small/chat/completions"],
  ["openai", "/openai/deployments/small/chat/completions", "/openai/deployments/small/chat/completions"],
  ["openai", "/v1/", "/v1/chat/completions"],
  ["anthropic", "/v1/messages", "/v1/messages"],
  ["anthropic", "/", "/v1/messages"],
])("with %s, the query of a baseUrl that ends in %s is kept", async (protocol, base, path) => {
  const query = "?api-version=2024-10-21";
  const { requestFor } = await startProvider(
    protocol,
    { apiVersion: "2024-10-21" },
    { baseUrl: base + query },
  );
  expect((await requestFor())?.url).toBe(path + query);
});

test.each([
  ["openai", undefined, {}],
  ["openai", "none", { reasoning_effort: "none" }],
  ["anthropic", undefined, {}],
  ["anthropic", "none", { thinking: { type: "disabled" } }],
  ["anthropic", "low", { output_config: { effort: "low" } }],
])("with %s, the effort %s adds %j to the request", async (protocol, effort, fields) => {
  const { requestFor } = await startProvider(protocol, {}, { effort });
  const { model, messages, system, max_tokens, max_completion_tokens, ...added } = (await requestFor()).body;
  expect(added).toEqual(fields);
});

describe.each(["openai", "anthropic"])("%s", (protocol) => {
  test("the profile's body and headers are sent, with secrets from the environment", async () => {
    const body = { temperature: 0, reasoning: { max_tokens: 20 } };
    const headers = { "X-Team": "support", "api-key": { env: "GATEWAY" } };
    const { requestFor } = await startProvider(protocol, {}, { body, headers }, { KEY, GATEWAY: "hush\n" });
    expect(await requestFor()).toMatchObject({
      body: { ...body, model: "small" },
      headers: { "x-team": "support", "api-key": "hush", authorization: `Bearer ${KEY}` },
    });
  });

  test.each([undefined, "KEY"])(
    "with apiKeyEnv %s, an Authorization header is sent as given",
    async (apiKeyEnv) => {
      const settings = { apiKeyEnv, headers: { Authorization: { env: "BASIC" } } };
      const { requestFor } = await startProvider(protocol, {}, settings, { KEY, BASIC: "Basic abc" });
      expect((await requestFor()).headers.authorization).toBe("Basic abc");
    },
  );

  test.each([
    ["GATEWAY", undefined, /^GATEWAY is not set/],
    ["GATEWAY", "hush\nhush", /^GATEWAY holds/],
    ["hush-pasted-here", undefined, /^The variable that the header api-key names/],
  ])(
    "a header's variable %s that holds %j blocks the profile and shows no secret",
    async (env, value, message) => {
      const { mock, call } = await startProvider(
        protocol,
        {},
        { headers: { "api-key": { env } } },
        { KEY, [env]: value },
      );
      const answer = await call();
      expect(answer.verdict).toMatchObject({
        is: "blocked",
        reason: { message: expect.stringMatching(message) },
      });
      expect(JSON.stringify(answer)).not.toContain("hush");
      expect(mock.bill).toEqual([]);
    },
  );

  test.each([
    [undefined, {}, 40],
    [undefined, { shorter: true }, 20],
    [12, {}, 12],
    [12, { role: "combine", shorter: true }, 6],
    [12, { role: "part" }, 40],
    [60, { role: "part" }, 60],
  ])("with maxWords %s, the prompt %j asks for under %i words", async (maxWords, changes, words) => {
    const { requestFor } = await startProvider(protocol, {}, { maxWords });
    expect((await requestFor({ ...whole(), ...changes })).system).toContain(`under ${words} words`);
  });
});

test("a shorter prompt puts the word limit above the instructions, within the usual prompt's hold", async () => {
  const { profile, requestFor } = await startProvider("openai");
  expect((await requestFor({ ...whole("Hi", "Write an essay"), shorter: true })).system).toContain(
    "word limit wins",
  );
  const prompts = fc.record({
    role: fc.constantFrom("whole", "part", "combine"),
    instructions: fc.string(),
    text: fc.string(),
  });
  const property = fc.property(prompts, fc.integer({ min: 1, max: 100 }), (prompt, maxWords) => {
    const hold = (shorter) => worstCase({ ...profile, maxWords }, { ...prompt, shorter }).inputTokens;
    expect(hold(true)).toBeLessThanOrEqual(hold(false));
  });
  fc.assert(property, { seed: 7 });
});
