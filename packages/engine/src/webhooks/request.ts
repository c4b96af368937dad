import { createHmac } from "node:crypto";
import type { Webhook, WebhookEvent } from "@penstock/contracts";
import { BlockedAddressError, type createGuardedAgent } from "@penstock/outbound";

export const DEADLINE_MS = 15_000;

const PREFIX = "whsec_";
const BASE64 = /^(?=.)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?$/;

export interface Refused {
  /** Never the URL, nor anything that the receiver wrote. */
  error: string;
  /** The receiver wants no more of it. */
  gone?: boolean;
  retryAfterMs?: number;
}

/**
 * The keys to sign with. A secret that is not base64 is used as it is. One that looks like base64 but lacks the
 * prefix may be meant as either, so the request carries a signature for each reading.
 */
function keysOf(secret: string): Buffer[] {
  const prefixed = secret.trim().startsWith(PREFIX);
  const encoded = secret.trim().slice(prefixed ? PREFIX.length : 0);
  if (!BASE64.test(encoded)) return [Buffer.from(secret)];
  const decoded = Buffer.from(encoded, "base64");
  return prefixed ? [decoded] : [decoded, Buffer.from(secret)];
}

function signedHeaders(secret: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const sign = (key: Buffer): string =>
    `v1,${createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64")}`;
  return {
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": keysOf(secret).map(sign).join(" "),
  };
}

function explain(error: unknown): string {
  if (error instanceof BlockedAddressError) return error.message;
  const { name, code, constructor: type } = error as NodeJS.ErrnoException;
  if (name === "TimeoutError") return `There was no answer within ${DEADLINE_MS / 1000} seconds.`;
  return `The request failed (${code ?? type.name}).`;
}

/** One POST, as Standard Webhooks specifies. Undefined if it was accepted. A redirect is not followed. */
export async function postWebhook(
  agent: ReturnType<typeof createGuardedAgent>,
  { url, secret }: Webhook,
  id: string,
  event: WebhookEvent,
): Promise<Refused | undefined> {
  const { origin, pathname, search } = new URL(url);
  const body = JSON.stringify(event);
  try {
    const answer = await agent.request({
      method: "POST",
      origin,
      path: pathname + search,
      headers: {
        "content-type": "application/json",
        "user-agent": "Penstock",
        ...signedHeaders(secret, id, body),
      },
      body,
      signal: AbortSignal.timeout(DEADLINE_MS),
    });
    // The status is the whole answer, whatever becomes of the body.
    await answer.body.dump().catch(() => {});
    const { statusCode, headers } = answer;
    if (statusCode >= 200 && statusCode < 300) return undefined;
    const redirect = statusCode < 400 ? " Redirects are not followed." : "";
    return {
      error: `The receiver answered ${statusCode}.${redirect}`,
      gone: statusCode === 410,
      retryAfterMs: 1000 * Number(headers["retry-after"]) || undefined,
    };
  } catch (error) {
    return { error: explain(error) };
  }
}
