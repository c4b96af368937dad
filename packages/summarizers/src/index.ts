export type { Answer, Provider, Verdict } from "./answer.ts";
export { createBuiltin } from "./builtin-provider.ts";
export { createProvider } from "./remote/provider.ts";
