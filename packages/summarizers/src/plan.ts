export { estimateTokens } from "./estimate.ts";
export { loadProfiles } from "./load-profiles.ts";
export { estimateInput, PROMPT_VERSION, type Prompt, worstCase } from "./prompt.ts";
export { type Document, estimateDocument, type Plan, planDocument, type Step } from "./steps.ts";
export { summaryFacts } from "./summary-facts.ts";
