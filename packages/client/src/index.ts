export type {
  ApiKey,
  Batch,
  BatchRequest,
  Call,
  Entry,
  Finding,
  ImportQuery,
  Item,
  ItemState,
  ItemWithHistory,
  NamedPreset,
  Outcomes,
  Output,
  Overview,
  Page,
  PresetInput,
  Preview,
  Reconciliation,
  Statement,
  Tenant,
} from "@penstock/contracts";
export type { List } from "./answers.ts";
export { type Client, createClient, type Identity } from "./client.ts";
export { type Answer, PenstockError } from "./errors.ts";
export type { SubmitOptions, WaitOptions } from "./submitting.ts";
export type { ClientOptions, Fetch } from "./transport.ts";
