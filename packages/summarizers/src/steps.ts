import {
  NO_TOKENS,
  type Picodollars,
  type Profile,
  pricesFor,
  type Result,
  refuse,
  type Tokens,
  tariff,
} from "@penstock/contracts";
import { WEIGHT_PER_TOKEN } from "./estimate.ts";
import {
  estimateInput,
  maxSummaryBytes,
  type Prompt,
  type WorstCase,
  wordLimit,
  worstCase,
} from "./prompt.ts";
import { type Size, sizeOf, splitText } from "./split.ts";

export interface Step {
  /** The most tokens that this step can take, whatever the earlier steps write. */
  worstCase: WorstCase;
  /** `earlier` holds the summaries of all the steps before this one. */
  prompt(earlier: readonly string[]): Prompt;
}

/** In order. The last step's summary is the document's. */
export interface Plan {
  steps: Step[];
}

export interface Document {
  text: string;
  instructions?: string | undefined;
}

/** The share of the free context that is filled, since the model's tokenizer may count more than we do. */
const FILL = 0.85;

/** Splitting stops here: a smaller part is shorter than the prompt around it, so halving it cannot help. */
const SMALLEST_PART = 48 * WEIGHT_PER_TOKEN;

const SEPARATOR = "\n\n";

/** The weight of text that one call can take. */
function room(profile: Profile, { instructions }: Document): number {
  // A request larger than a minute's tokens is never let through.
  const window = Math.min(profile.contextTokens, profile.tokensPerMinute ?? Number.POSITIVE_INFINITY);
  const frame = estimateInput({ role: "part", instructions, text: "" });
  return Math.floor((window - profile.maxOutputTokens - frame) * FILL) * WEIGHT_PER_TOKEN;
}

function halfOfLongest(parts: string[]): Size {
  const half = { weight: 0, length: 0 };
  for (const { weight, length } of parts.map(sizeOf)) {
    half.weight = Math.max(half.weight, Math.floor(weight / 2));
    half.length = Math.max(half.length, Math.floor(length / 2));
  }
  return half;
}

function textStep(profile: Profile, prompt: Prompt): Step {
  return { worstCase: worstCase(profile, prompt), prompt: () => prompt };
}

function combineStep(profile: Profile, { instructions }: Document, sources: number[]): Step {
  const frame = worstCase(profile, { role: "combine", instructions, text: "" });
  const summaryBytes = sources.length * (maxSummaryBytes(profile) + SEPARATOR.length);
  return {
    worstCase: { ...frame, inputTokens: frame.inputTokens + summaryBytes },
    prompt(earlier: readonly string[]): Prompt {
      const summaries = sources.map((source) => earlier[source]);
      if (summaries.includes(undefined)) throw new Error("a step was run before the steps that it combines");
      return { role: "combine", instructions, text: summaries.join(SEPARATOR) };
    },
  };
}

/** Adds levels of combining steps, each over at most `fanIn` summaries, until one summary is left. */
function addCombines(profile: Profile, document: Document, steps: Step[], fanIn: number): void {
  let level = steps.map((_, index) => index);
  while (level.length > 1) {
    const below = level;
    const groups = Math.ceil(below.length / fanIn);
    const edge = (group: number): number => Math.floor((group * below.length) / groups);
    level = Array.from({ length: groups }, (_, group) => below.slice(edge(group), edge(group + 1))).flatMap(
      (sources) => (sources.length === 1 ? sources : steps.push(combineStep(profile, document, sources)) - 1),
    );
  }
}

/** `shrink` counts the times that the provider found a prompt of this document too long. */
export function planDocument(profile: Profile, document: Document, shrink: number): Result<Plan> {
  const { text, instructions } = document;
  let limit: Size = { weight: room(profile, document), length: Number.POSITIVE_INFINITY };
  if (shrink === 0 && sizeOf(text).weight <= limit.weight) {
    return { ok: true, value: { steps: [textStep(profile, { role: "whole", instructions, text })] } };
  }
  if (limit.weight < SMALLEST_PART) {
    return refuse(
      "provider_rejected",
      "The profile's contextTokens or tokensPerMinute leave no room for the document beside the instructions and the output.",
    );
  }
  let parts = splitText(text, limit);
  for (let round = 0; round < shrink; round++) {
    limit = halfOfLongest(parts);
    if (limit.weight < SMALLEST_PART) {
      return refuse(
        "provider_rejected",
        "The provider finds even the smallest parts of this document too long.",
      );
    }
    parts = splitText(text, limit);
  }
  const steps = parts
    .filter((part) => /\S/.test(part))
    .map((part) => textStep(profile, { role: "part", instructions, text: part }));
  const [only] = steps;
  if (!only) return refuse("empty_document", "The document has no text.");
  // If the other parts were only white space, ask for a summary of this one and not for notes on it.
  if (steps.length === 1) steps[0] = textStep(profile, { ...only.prompt([]), role: "whole" });
  const fanIn = Math.floor(limit.weight / WEIGHT_PER_TOKEN / (profile.maxOutputTokens + 1));
  addCombines(profile, document, steps, Math.max(2, fanIn));
  return { ok: true, value: { steps } };
}

/** The calls, tokens and cost that a document typically takes without retries; zero if it cannot be planned. */
export function estimateDocument(
  profile: Profile,
  document: Document,
): { calls: number; tokens: Tokens; cost: Picodollars } {
  const plan = planDocument(profile, document, 0);
  const tokens = { ...NO_TOKENS };
  let cost = 0n;
  const summaries: string[] = [];
  for (const step of plan.ok ? plan.value.steps : []) {
    const prompt = step.prompt(summaries);
    const input = estimateInput(prompt);
    const output = Math.min(wordLimit(profile, prompt), Math.ceil(input / 4));
    tokens.inputTokens += input;
    tokens.outputTokens += output;
    cost += tariff(pricesFor(profile, input))({ ...NO_TOKENS, inputTokens: input, outputTokens: output });
    // A stand-in that weighs about a token a word.
    summaries.push("word ".repeat(output));
  }
  return { calls: summaries.length, tokens, cost };
}
