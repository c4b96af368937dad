import type { Batch, BatchRequest, ImportQuery, Preview, PreviewQuery } from "@penstock/contracts";
import { nothing } from "./answers.ts";
import { PenstockError } from "./errors.ts";
import { type Body, route, type Transport } from "./transport.ts";

export interface SubmitOptions {
  /** The same request under the same key gives the same batch. Default: a new key for each call. */
  idempotencyKey?: string | undefined;
}

export interface WaitOptions {
  /** Called with each state of the batch that is seen, the last one too. */
  onProgress?: ((batch: Batch) => void) | undefined;
  /** How often `onProgress` is called. The batch's end is seen at once, whatever this is. */
  intervalSeconds?: number | undefined;
  signal?: AbortSignal | undefined;
}

const BYTES = "application/octet-stream";
const AS_BYTES = { "content-type": BYTES };

/** Shorter than the idle timeout of common load balancers. */
const LONG_POLL_SECONDS = 25;
const LONG_POLL_GRACE_MS = 20_000;

/** Every try of a call carries the same key, which is what makes trying again safe. */
export function idempotency({ idempotencyKey }: SubmitOptions = {}): Record<string, string> {
  // Browsers have no crypto.randomUUID on a page served over plain HTTP.
  return { "idempotency-key": idempotencyKey ?? crypto.getRandomValues(new Uint32Array(4)).join("-") };
}

export const submitting = (api: Transport) => ({
  submit: (request: BatchRequest, options?: SubmitOptions): Promise<Batch> =>
    api.json({ method: "POST", path: "/v1/batches", json: request, headers: idempotency(options) }),

  /** Makes a batch of a catalogue or ticket export, as the user saved it. */
  import(file: Body, query: ImportQuery, options?: SubmitOptions & { contentType?: string }): Promise<Batch> {
    const headers = { "content-type": options?.contentType ?? BYTES, ...idempotency(options) };
    return api.json({ method: "POST", path: "/v1/imports", query: { ...query }, body: file, headers });
  },

  /** How `import` would read a file of up to 25 MB. Records nothing. */
  preview: (file: Body, query: PreviewQuery): Promise<Preview> =>
    api.json({ method: "POST", path: "/v1/imports/preview", query, body: file, headers: AS_BYTES }),

  /** The id is the SHA-256 of the bytes, in hex. */
  upload: (image: Body): Promise<{ id: string }> =>
    api.json({ method: "POST", path: "/v1/uploads", body: image, headers: AS_BYTES }),

  async hasUpload(id: string): Promise<boolean> {
    try {
      await nothing(api, { method: "HEAD", path: route`/v1/uploads/${id}` });
      return true;
    } catch (error) {
      if (error instanceof PenstockError && error.status === 404) return false;
      throw error;
    }
  },

  /** Resolves once the batch is no longer `running`: finished, or `blocked`. */
  async wait(batchId: string, { onProgress, intervalSeconds, signal }: WaitOptions = {}): Promise<Batch> {
    const wait = intervalSeconds ?? (onProgress ? 1 : LONG_POLL_SECONDS);
    const timeoutMs = Math.ceil(1000 * wait) + LONG_POLL_GRACE_MS;
    for (;;) {
      const path = route`/v1/batches/${batchId}`;
      const batch = await api.json<Batch>({ path, query: { wait }, timeoutMs, signal });
      onProgress?.(batch);
      if (batch.status !== "running") return batch;
    }
  },
});
