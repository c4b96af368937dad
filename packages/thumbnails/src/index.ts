export { addChecksums } from "./delivery/manifest-entries.ts";
export * from "./delivery/read-output.ts";
export * from "./drift/findings.ts";
export * from "./kind.ts";
export * from "./objects/object-keeper.ts";
export * from "./output-counts.ts";
export * from "./presets.ts";
export * from "./regenerate.ts";
export * from "./uploads.ts";
