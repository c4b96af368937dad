export { type AttachedStack, attachStack, stopStack } from "./attach.ts";
export { defaultDataDir } from "./folders.ts";
export { serviceEnv } from "./service-env.ts";
export { type Stack, type StackOptions, startStack } from "./stack.ts";
export { StackError } from "./stack-error.ts";
export type { StackInfo } from "./stack-info.ts";
export { superviseInBackground, superviseStack } from "./supervisor.ts";
