import { type Profile, promptTokens, type Reason, type Tokens } from "@penstock/contracts";
import { setback, type Verdict } from "../answer.ts";
import { estimateTokens } from "../estimate.ts";
import { maxSummaryBytes, type Prompt } from "../prompt.ts";
import { storable } from "../storable.ts";
import { wasCut } from "./prompt-cut.ts";
import type { Completion } from "./protocol.ts";

/** Reasoning at the start of the output. If its block is never closed, all of the output is reasoning. */
const LEADING_THOUGHTS = /^(?:\s*<(think|thinking)>[\s\S]*?(?:<\/\1>|$))+/i;

/** Some chat templates open the block themselves, so that only its end is in the output. */
const THOUGHTS_END = "</think>";

function withoutThoughts(output: string, prompt: Prompt): string {
  const text = output.replace(LEADING_THOUGHTS, "");
  const end = text.indexOf(THOUGHTS_END);
  return end < 0 || prompt.text.includes(THOUGHTS_END) ? text : text.slice(end + THOUGHTS_END.length);
}

/**
 * Every call is paid for, so the verdict is `retry` only if a second sample may do better. `usage` is undefined where the
 * provider reported none.
 */
export function judgeCompletion(
  profile: Profile,
  prompt: Prompt,
  { text: output, ending, reasoned }: Completion,
  usage: Tokens | undefined,
): Verdict {
  const cap = profile.maxOutputTokens;
  const visible = withoutThoughts(output, prompt);
  const text = storable(visible).trim();
  if (ending === "refused") return setback("rejected", "summary_refused", "The model refused the document.");
  if (usage && wasCut(prompt.text, promptTokens(usage))) {
    const message = "The server read only part of the prompt: its context is smaller than contextTokens.";
    return setback("too_long", "prompt_truncated", message);
  }
  if (ending === "context_full") {
    return setback("too_long", "summary_truncated", "The model's context filled before the summary ended.");
  }
  if (ending === "output_cap") {
    return !text && (reasoned || visible !== output)
      ? setback(
          "rejected",
          "summary_truncated",
          `The model spent all ${cap} output tokens on reasoning: raise maxOutputTokens, or lower effort.`,
        )
      : setback("truncated", "summary_truncated", `The summary was cut off at maxOutputTokens, ${cap}.`);
  }
  if (ending === "broken_off")
    return setback("retry", "summary_truncated", "The model stopped before it had finished.");
  if (!/[\p{L}\p{N}]/u.test(text)) return setback("retry", "summary_empty", "The model's answer was empty.");
  if (Buffer.byteLength(text) > maxSummaryBytes(profile)) {
    const message = `The answer is longer than maxOutputTokens, ${cap}, allows. If the server ignores the cap, set maxTokensField.`;
    return setback("rejected", "summary_too_long", message);
  }
  return { is: "summary", text };
}

/** Why the profile cannot be used, if the server wrote past the cap. Without usage, only a gross excess shows. */
export function findOverCap(
  { maxOutputTokens: cap }: Profile,
  output: string,
  usage: Tokens | undefined,
): Reason | undefined {
  if (usage ? usage.outputTokens <= cap : estimateTokens(output) <= 2 * cap) return undefined;
  return {
    code: "profile_unavailable",
    message: `The server wrote more than maxOutputTokens, ${cap}, so budgets cannot bound its calls. Set maxTokensField or effort, or raise maxOutputTokens.`,
  };
}
