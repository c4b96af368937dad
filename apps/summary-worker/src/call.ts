import { trace } from "@opentelemetry/api";
import { totalTokens } from "@penstock/contracts";
import { pause } from "@penstock/service";
import type { Answer } from "@penstock/summarizers";
import type { Prompt } from "@penstock/summarizers/plan";
import type { Model } from "./models.ts";

/** A call that is cut off is paid for and explains nothing, so one whose attempt is aborted gets this long to end. */
const GRACE_MS = 4000;

/** OpenTelemetry's GenAI attributes, without any of the text. */
function describeCall(
  { profile, name }: Model,
  { tokens, model, requestId, billing, verdict }: Answer,
): void {
  trace.getActiveSpan()?.setAttributes({
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": profile?.provider ?? name,
    "gen_ai.request.model": name,
    "gen_ai.request.max_tokens": profile?.maxOutputTokens,
    "gen_ai.response.model": model ?? undefined,
    "gen_ai.usage.input_tokens": totalTokens(tokens) - tokens.outputTokens,
    "gen_ai.usage.output_tokens": tokens.outputTokens,
    "penstock.request_id": requestId ?? undefined,
    "penstock.call_outcome": billing,
    "error.type": verdict.is === "summary" ? undefined : verdict.reason.code,
  });
}

export async function callModel(model: Model, prompt: Prompt, signal: AbortSignal): Promise<Answer> {
  const cutOff = new AbortController();
  const startGrace = (): void => void pause(GRACE_MS).then(() => cutOff.abort());
  signal.addEventListener("abort", startGrace);
  const answer = await model.provider.call(prompt, signal.aborted ? signal : cutOff.signal);
  signal.removeEventListener("abort", startGrace);
  describeCall(model, answer);
  return answer;
}
