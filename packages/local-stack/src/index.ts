export { type AttachedStack, attachStack, stopStack } from "./attach.ts";
export { type BundleName, bundleIn } from "./bundles.ts";
export { defaultDataDir } from "./folders.ts";
export { serviceEnv } from "./service-env.ts";
export { type StackOptions, startStack } from "./stack.ts";
export type { StackInfo } from "./stack-info.ts";
export { superviseInBackground, superviseStack } from "./supervisor.ts";
