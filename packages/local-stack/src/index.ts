export { type AttachedStack, attachStack, stopStack } from "./attach/attach.ts";
export { defaultDataDir } from "./folder/default-folders.ts";
export { type BundleName, bundleIn } from "./services/bundles.ts";
export { serviceEnv } from "./services/service-env.ts";
export type { StackInfo } from "./stack-info.ts";
export { type StackOptions, startStack } from "./supervisor/stack.ts";
export { superviseInBackground, superviseStack } from "./supervisor/supervisor.ts";
