import { NO_TOKENS } from "@penstock/contracts";
import { expect, test } from "vitest";
import { MARKER, startProvider, whole } from "../../fixtures/provider.ts";

const said = (message, fields = {}) => ({ error: { message, type: "invalid_request_error", ...fields } });

async function verdictOf(status, body, text) {
  const { answerTo } = await startProvider("openai");
  return (await answerTo({ is: "bad_request", status, body }, whole(text))).verdict;
}

test.each([
  [
    "provider_unauthorized",
    400,
    [{ error: { code: 400, message: "No.", details: [{ reason: "API_KEY_INVALID" }] } }],
  ],
  [
    "provider_unauthorized",
    400,
    [{ error: { code: 400, message: "User location is not supported for the API use." } }],
  ],
  [
    "provider_unauthorized",
    400,
    { code: "Client specified an invalid argument", error: "Incorrect API key provided." },
  ],
  ["provider_unauthorized", 400, said("This request must include the anthropic-workspace-id header.")],
  ["provider_model_unknown", 400, { error: { code: 400, message: "small is not a valid model ID" } }],
  ["provider_model_unknown", 400, said("It is gone.", { code: "model_decommissioned" })],
  ["profile_unavailable", 422, { detail: [{ type: "extra_forbidden", loc: ["body", "seed"], msg: "No" }] }],
  ["profile_unavailable", 400, { object: "error", message: "[{'msg': 'Extra inputs are not permitted'}]" }],
  [
    "profile_unavailable",
    400,
    [{ error: { message: 'Invalid JSON payload received. Unknown name "seed"' } }],
  ],
  ["profile_unavailable", 400, said("No.", { code: "unsupported_value", param: "reasoning_effort" })],
  ["profile_unavailable", 400, said("Use max_completion_tokens.", { code: "unsupported_parameter" })],
  ["profile_unavailable", 400, said('"thinking.type.disabled" is not supported for this model.')],
  [
    "profile_unavailable",
    400,
    said("max_tokens is too large. This model supports at most 64 completion tokens."),
  ],
  [
    "profile_unavailable",
    400,
    said("max_tokens: 100 > 64, which is the maximum allowed number of output tokens"),
  ],
])("a fault of the profile blocks it with %s: %i %j", async (code, status, body) => {
  expect(await verdictOf(status, body)).toMatchObject({ is: "blocked", reason: { code } });
});

test.each([
  ["too_long", 400, said("input length and `max_tokens` exceed context limit: 9 + 100 > 99")],
  ["too_long", 422, { error: "`inputs` tokens + `max_new_tokens` must be <= 4097" }],
  [
    "too_long",
    400,
    [{ error: { message: "The input token count (9) exceeds the maximum number of tokens allowed" } }],
  ],
  [
    "too_long",
    400,
    { error: { message: "Provider returned error", metadata: { raw: "prompt is too long" } } },
  ],
  ["rejected", 400, said("Output blocked by content filtering policy")],
  [
    "rejected",
    403,
    { error: { code: 403, message: "No.", metadata: { error_type: "content_policy_violation" } } },
  ],
  ["unexplained", 400, said("max_tokens leaves no room beside these messages", { param: "max_tokens" })],
  ["unexplained", 400, ""],
  ["unexplained", 403, "<html>Blocked by the firewall</html>"],
  ["unexplained", 451, {}],
])("an error that may be one document's is %s: %i %j", async (is, status, body) => {
  expect((await verdictOf(status, body)).is).toBe(is);
});

test.each([
  "max_tokens",
  "Invalid\nMODEL",
  "spend limit",
  "Please pass a valid API key",
  "anthropic-workspace-id",
  "Extra inputs are not permitted",
])("a document that says %j cannot block the profile, however an error quotes it", async (text) => {
  const tidied = text.toLowerCase().replace("\n", " ");
  for (const body of [
    said(text),
    said(`Bad: ${tidied}`),
    { detail: [{ type: "value_error", input: text }] },
  ]) {
    expect((await verdictOf(400, body, text)).is).toBe("unexplained");
  }
});

test.each([
  ["rate_limited", "rate_limited"],
  ["bad_gateway", "unavailable"],
  ["payment_required", "blocked"],
  ["context_exceeded", "too_long"],
  ["openrouter_moderation", "rejected"],
  ["bad_request", "unexplained"],
])("the error %s inside a 200 is unbilled, and judged as %s", async (behaviour, is) => {
  const { mock, answerTo } = await startProvider("openai");
  const answer = await answerTo({ is: behaviour, insideSuccess: true });
  expect(mock.bill[0].status).toBe(200);
  expect(answer).toMatchObject({ billing: "unbilled", tokens: NO_TOKENS, verdict: { is } });
  expect(JSON.stringify(answer)).not.toContain(MARKER);
});

test("an error inside a 200 that names no status is judged by its type", async () => {
  const { answerTo } = await startProvider("anthropic");
  const judge = async (type) =>
    (await answerTo({ is: "overloaded", status: 200, body: said("No.", { type }) })).verdict.is;
  expect(await judge("overloaded_error")).toBe("unavailable");
  expect(await judge("rate_limit_error")).toBe("rate_limited");
  expect(await judge("authentication_error")).toBe("blocked");
});

test.each([
  [0, "unbilled"],
  [7, "measured"],
])("an error in the choice, after %i output tokens, is %s", async (completion_tokens, billing) => {
  const { answerTo } = await startProvider("openai");
  const choice = {
    finish_reason: "error",
    message: { content: "Half a" },
    error: { code: 504, message: "Gone" },
  };
  const body = { choices: [choice], usage: { prompt_tokens: 70, completion_tokens } };
  expect(await answerTo({ is: "ok", body })).toMatchObject({ billing, verdict: { is: "unavailable" } });
});
