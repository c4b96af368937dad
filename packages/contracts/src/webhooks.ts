import * as z from "zod";
import { Batch } from "./batches.ts";
import { MAX_URL_LENGTH } from "./limits.ts";

export const Webhook = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: "write it as https://host/path" })
    .max(MAX_URL_LENGTH)
    .refine(
      (url) => !/^[^/]*\/\/[^/?#]*@/.test(url),
      "leave out the user and password; the signature says who is calling",
    ),
  secret: z.string().min(1).max(500),
});
export type Webhook = z.infer<typeof Webhook>;

/** The body of a webhook. `data` is the batch as it was at `timestamp`. */
export const WebhookEvent = z.object({
  type: z.enum(["batch.finished", "batch.blocked"]),
  timestamp: z.iso.datetime(),
  data: Batch.extend({ tenant: z.string() }),
});
export type WebhookEvent = z.infer<typeof WebhookEvent>;

/** `retrying` has failed at least once; `failed` has been given up. */
export const DeliveryState = z.enum(["pending", "retrying", "delivered", "failed"]);
export type DeliveryState = z.infer<typeof DeliveryState>;

export const Delivery = z.object({
  /** Sent as `webhook-id`. */
  id: z.uuid(),
  tenant: z.string(),
  batchId: z.uuid(),
  type: WebhookEvent.shape.type,
  state: DeliveryState,
  attempts: z.int(),
  createdAt: z.iso.datetime(),
  nextAttemptAt: z.iso.datetime().nullable(),
  /** Why the last attempt failed. */
  error: z.string().nullable(),
});
export type Delivery = z.infer<typeof Delivery>;

export const DeliveryFilter = z.object({
  state: DeliveryState.optional(),
  tenant: z.string().min(1).optional(),
});
export type DeliveryFilter = z.infer<typeof DeliveryFilter>;
