import { Profile, promptTokens } from "@penstock/contracts";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { whole } from "../fixtures/provider.ts";
import { createProvider } from "../src/index.ts";
import { planDocument, worstCase } from "../src/plan.ts";
import { API_KEY, CONTEXT_TOKENS, startLlamaServer } from "./server.ts";
import { REPLY } from "./tiny-model.ts";

const server = await startLlamaServer();
afterAll(server.stop);

describe.each(["openai", "anthropic"])("%s", (protocol) => {
  /** Each call is checked against the server's bill and against its own hold. */
  async function setUp(settings = {}, key = API_KEY) {
    const profile = Profile.parse({
      provider: protocol,
      model: "tiny",
      baseUrl: `${server.url}/v1`,
      apiKeyEnv: "KEY",
      contextTokens: CONTEXT_TOKENS,
      maxOutputTokens: 40,
      usdPerMillionTokens: { input: 1, output: 2 },
      ...settings,
    });
    const provider = await createProvider(profile, { KEY: key });
    onTestFinished(provider.close);
    const call = async (prompt = whole()) => {
      const before = await server.bill();
      const answer = await provider.call(prompt, new AbortController().signal);
      const after = await server.bill();
      expect(answer.tokens).toMatchObject({
        inputTokens: after.inputTokens - before.inputTokens,
        outputTokens: after.outputTokens - before.outputTokens,
      });
      expect(promptTokens(answer.tokens)).toBeLessThanOrEqual(worstCase(profile, prompt).inputTokens);
      expect(answer.overCap).toBeUndefined();
      return answer;
    };
    return { profile, provider, call };
  }

  test.each(["My order never arrived.", "注文が届きません 😀"])(
    "%s is summarized, and measured as the server counts it",
    async (text) => {
      const { call } = await setUp();
      expect(await call(whole(text))).toMatchObject({
        billing: "measured",
        requestId: expect.any(String),
        tokens: { outputTokens: REPLY.length + 1 },
        verdict: { is: "summary", text: REPLY },
      });
    },
  );

  test("a prompt that the server has cached is counted once, as read from the cache", async () => {
    const { call } = await setUp();
    const [first, second] = [await call(), await call()];
    expect(promptTokens(second.tokens)).toBe(promptTokens(first.tokens));
    expect(second.tokens.cacheReadTokens).toBeGreaterThan(second.tokens.inputTokens);
  });

  test.each([undefined, "max_tokens"])(
    "with maxTokensField %s, an answer stops at the cap and is truncated",
    async (maxTokensField) => {
      const { call } = await setUp({ maxOutputTokens: 4, maxTokensField });
      expect(await call()).toMatchObject({ tokens: { outputTokens: 4 }, verdict: { is: "truncated" } });
    },
  );

  test("a document is split until it fits the real context", async () => {
    const { profile, call } = await setUp({ contextTokens: 100_000 });
    const text = "The parcel left the depot on Monday.\n".repeat(80);
    const run = async (shrink) => {
      const summaries = [];
      for (const step of planDocument(profile, { text }, shrink).value.steps) {
        const { verdict } = await call(step.prompt(summaries));
        if (verdict.is === "too_long") return run(shrink + 1);
        summaries.push(verdict.text);
      }
      return summaries;
    };
    const summaries = await run(0);
    expect(summaries.length).toBeGreaterThan(3);
    expect(new Set(summaries)).toEqual(new Set([REPLY]));
  });

  test("the profile's body and effort reach the server", async () => {
    const body = { [protocol === "openai" ? "stop" : "stop_sequences"]: ["und"] };
    const { call } = await setUp({ body, effort: "none" });
    expect((await call()).verdict).toEqual({ is: "summary", text: "Ref" });
  });

  test("a wrong key blocks the profile, and a header can carry the right one", async () => {
    const wrong = await setUp({}, "wrong");
    expect((await wrong.call()).verdict).toMatchObject({
      is: "blocked",
      reason: { code: "provider_unauthorized" },
    });
    const right = await setUp({ apiKeyEnv: undefined, headers: { "x-api-key": { env: "KEY" } } });
    expect((await right.call()).verdict.is).toBe("summary");
  });

  test("a server that was killed is unavailable, and answers again once it is back", async () => {
    const { provider, call } = await setUp();
    await server.kill();
    const answer = await provider.call(whole(), new AbortController().signal);
    await server.start();
    expect(answer).toMatchObject({ billing: "unbilled", verdict: { is: "unavailable" } });
    expect((await call()).verdict.is).toBe("summary");
  });
});
