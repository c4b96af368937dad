import { type Span, SpanKind, trace } from "@opentelemetry/api";
import { promptTokens } from "@penstock/contracts";
import type { RunningAttempt } from "@penstock/engine";
import { markFailed, pause, tracer } from "@penstock/service";
import type { Answer } from "@penstock/summarizers";
import type { Prompt } from "@penstock/summarizers/plan";
import type { Model } from "./models.ts";

/** A call that is cut off may be billed without our learning its usage, so even an urgent stop lets it run this long. */
const GRACE_MS = 4000;

/** A span as OpenTelemetry's GenAI conventions have it, without any of the text. */
function startCallSpan({ profile, name }: Model): Span {
  const span = tracer.startSpan(`chat ${name}`, {
    kind: profile ? SpanKind.CLIENT : SpanKind.INTERNAL,
    attributes: {
      "gen_ai.operation.name": "chat",
      "gen_ai.provider.name": profile?.provider ?? name,
      "gen_ai.request.model": name,
      "gen_ai.request.max_tokens": profile?.maxOutputTokens,
    },
  });
  if (!span.isRecording() || !profile?.baseUrl) return span;
  const { hostname, port, protocol } = new URL(profile.baseUrl);
  return span.setAttributes({
    "server.address": hostname,
    "server.port": Number(port || (protocol === "https:" ? 443 : 80)),
  });
}

function endCallSpan(span: Span, { tokens, model, requestId, billing, verdict }: Answer): void {
  span.setAttributes({
    "gen_ai.response.model": model ?? undefined,
    "penstock.request_id": requestId ?? undefined,
    "penstock.call_outcome": billing,
  });
  // Of any other call the usage is not known, which is not the same as zero.
  if (billing === "measured" || billing === "estimated") {
    span.setAttributes({
      "gen_ai.usage.input_tokens": promptTokens(tokens),
      "gen_ai.usage.cache_read.input_tokens": tokens.cacheReadTokens,
      "gen_ai.usage.cache_creation.input_tokens": tokens.cacheWriteTokens,
      "gen_ai.usage.output_tokens": tokens.outputTokens,
    });
  }
  if (verdict.is !== "summary") {
    markFailed(span, verdict.reason.code);
    const stage = trace.getActiveSpan();
    if (stage) markFailed(stage, verdict.reason.code);
  }
  span.end();
}

/** A cancel lets a call that was sent finish, so that its cost is known. It does keep one from being sent. */
export async function callModel(
  model: Model,
  prompt: Prompt,
  { signal, urgentSignal }: Pick<RunningAttempt, "signal" | "urgentSignal">,
): Promise<Answer> {
  const cutOff = new AbortController();
  const startGrace = (): void => void pause(GRACE_MS).then(() => cutOff.abort());
  urgentSignal.addEventListener("abort", startGrace);
  const span = startCallSpan(model);
  const stopsAtOnce = signal.aborted || model.outcomeIfLost === "unbilled";
  const answer = await model.provider.call(prompt, stopsAtOnce ? signal : cutOff.signal);
  urgentSignal.removeEventListener("abort", startGrace);
  endCallSpan(span, answer);
  return answer;
}
