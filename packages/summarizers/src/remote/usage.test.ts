import { NO_TOKENS } from "@penstock/contracts";
import { expect, test } from "vitest";
import { startProvider } from "../../fixtures/provider.ts";

const reply = (usage, choice = { finish_reason: "stop", message: { content: "A refund is due." } }) => ({
  is: "ok",
  body: { choices: [choice], usage },
});

test.each([
  [{ prompt_tokens: 70, completion_tokens: 5, total_tokens: 95 }, 25],
  [{ prompt_tokens: 70, total_tokens: 95 }, 25],
  [
    {
      prompt_tokens: 70,
      completion_tokens: 25,
      total_tokens: 95,
      completion_tokens_details: { reasoning_tokens: 20 },
    },
    25,
  ],
  [
    {
      prompt_tokens: 70,
      completion_tokens: 5,
      total_tokens: 95,
      prompt_tokens_details: { cached_tokens: 60 },
    },
    25,
  ],
  [
    {
      prompt_tokens: 10,
      completion_tokens: 5,
      total_tokens: 75,
      prompt_tokens_details: { cached_tokens: 60 },
    },
    5,
  ],
  [{ prompt_tokens: 70, completion_tokens: 5, total_tokens: 0 }, 5],
])("thinking is billed as output, and once: %j has %i", async (usage, outputTokens) => {
  const { answerTo } = await startProvider("openai");
  expect(await answerTo(reply(usage))).toMatchObject({ billing: "measured", tokens: { outputTokens } });
});

test.each([
  ["length", "summary_truncated"],
  ["content_filter: PROHIBITED_CONTENT", "summary_refused"],
])(
  "Gemini's reply with no message that ends in %s is billed, and not asked for again",
  async (finish_reason, code) => {
    const { answerTo } = await startProvider("openai");
    expect(
      await answerTo(
        reply({ prompt_tokens: 70, completion_tokens: 0, total_tokens: 170 }, { finish_reason }),
      ),
    ).toMatchObject({
      tokens: { outputTokens: 100 },
      verdict: { is: "rejected", reason: { code } },
    });
  },
);

test("a summary whose thinking passed the cap is kept, billed in full and marked", async () => {
  const { mock, answerTo } = await startProvider("openai");
  expect(await answerTo({ is: "hidden_thinking", thinkingTokens: 900 })).toMatchObject({
    tokens: mock.bill[0].tokens,
    verdict: { is: "summary" },
    overCap: { message: expect.stringContaining("maxTokensField") },
  });
});

test.each([
  { finish_reason: "length", message: { content: "A refund" } },
  { finish_reason: "stop", message: { content: "" } },
  { finish_reason: "error", error: { code: 502 } },
  {},
])("output past the cap is marked whatever else the reply says: %j", async (choice) => {
  const { answerTo } = await startProvider("openai");
  const overCap = async (completion_tokens) =>
    (await answerTo(reply({ prompt_tokens: 70, completion_tokens }, choice))).overCap?.code;
  expect([await overCap(100), await overCap(101)]).toEqual([undefined, "profile_unavailable"]);
});

test("without usage, an answer far past the cap is marked, though most of it is reasoning", async () => {
  const { answerTo } = await startProvider("openai");
  const answer = await answerTo({
    is: "missing_usage",
    text: `<think>${"hmm well ".repeat(300)}</think>Refunded.`,
  });
  expect(answer.overCap?.code).toBe("profile_unavailable");
});

test("a refusal that Anthropic does not bill costs nothing, though it reports usage", async () => {
  const { mock, answerTo } = await startProvider("anthropic");
  expect(await answerTo("free_refusal")).toMatchObject({
    billing: "unbilled",
    tokens: NO_TOKENS,
    verdict: { is: "rejected", reason: { code: "summary_refused" } },
  });
  expect(mock.bill[0].tokens).toEqual(NO_TOKENS);
});

test.each([
  [null, 0, "unbilled"],
  ["cyber", 1, "unbilled"],
  ["cryptanalysis", 0, "unbilled"],
  ["general_harms", 0, "unbilled"],
  ["bio", 0, "measured"],
  ["frontier_llm", 0, "measured"],
  ["reasoning_extraction", 0, "measured"],
  ["a_new_category", 0, "measured"],
  ["cyber", 40, "measured"],
])(
  "Anthropic's refusal in the category %s after %i output tokens is %s",
  async (category, output_tokens, billing) => {
    const { answerTo } = await startProvider("anthropic");
    const body = {
      content: [],
      stop_reason: "refusal",
      stop_details: { category },
      usage: { input_tokens: 70, output_tokens },
    };
    expect((await answerTo({ is: "ok", body })).billing).toBe(billing);
  },
);

test("a limit on requests per day is not taken for one per minute", async () => {
  const { call, answerTo } = await startProvider("openai", { requestsPerDay: 1000, tokensPerMinute: 6000 });
  expect(Object.keys((await call()).limits)).toEqual(["tokens"]);
  const headers = { "x-groq-region": "eu", "x-ratelimit-reset-requests": "1s" };
  expect(Object.keys((await answerTo({ is: "ok", headers })).limits)).toEqual(["tokens"]);
});

test("once a day's requests are spent, the wait is the provider's", async () => {
  const { call } = await startProvider("openai", { requestsPerDay: 1 });
  await call();
  expect((await call()).verdict.retryAfterMs).toBeGreaterThan(23 * 3_600_000);
});
