export * from "./handler.ts";
export * from "./models.ts";
