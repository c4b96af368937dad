export { defaultDataDir } from "./folders.ts";
export { StackError } from "./stack-error.ts";
