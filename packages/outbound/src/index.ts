export { AllowedRanges } from "./addresses.ts";
export type { Fetched } from "./fetched.ts";
export { BlockedAddressError, createGuardedAgent } from "./guarded-agent.ts";
export type { MakeRoom } from "./read-body.ts";
export { createSourceFetcher, type SourceFetcher } from "./source-fetcher.ts";
