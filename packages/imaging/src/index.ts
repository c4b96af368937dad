export { planOutputs } from "./plan/plan.ts";
export { createRenderer, type Renderer } from "./renderer.ts";
export type { Rendering } from "./request.ts";
