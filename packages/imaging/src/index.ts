export { type PlannedOutput, planOutputs } from "./plan.ts";
export { createRenderer, type Renderer } from "./renderer.ts";
export type { Rendering, RenderRequest } from "./request.ts";
