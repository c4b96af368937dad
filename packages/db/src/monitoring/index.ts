export { findOutcomes } from "./outcomes.ts";
export { findOverview } from "./overview.ts";
export { takeSample } from "./sampling.ts";
export { findMatches } from "./search.ts";
