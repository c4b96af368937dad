import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  type ListObjectsV2CommandOutput,
  NoSuchKey,
  NotFound,
  PutObjectCommand,
  S3Client,
} from "@aws-sdk/client-s3";
import { allEnded } from "./all-ended.ts";
import { assertKey, assertPrefix, isKey } from "./keys.ts";
import type { ObjectStore, ObjectToPut, OpenObject } from "./object-store.ts";
import { fail } from "./s3-errors.ts";
import { listBucket } from "./s3-list.ts";

/** How long a request may take with the SDK's retries, and how long a download may stay silent. */
const DEADLINE_MS = 20_000;
/** A large upload gets more time: as much as it takes at this rate. */
const SLOWEST_BYTES_PER_MS = 250;
const MAX_CONNECTIONS = 256;
const DELETES_AT_ONCE = 32;

function createClient(idleMs: number): S3Client {
  // The SDK's notice about Node 20 would be the one line of a service's log that is not JSON.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const { AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_S3, AWS_REGION, AWS_DEFAULT_REGION } = process.env;
  const ownEndpoint = Boolean(AWS_ENDPOINT_URL_S3 || AWS_ENDPOINT_URL);
  // Idle connections are closed. After a network fault each would otherwise cost a request its whole deadline.
  const agent = { maxSockets: MAX_CONNECTIONS, timeout: idleMs };
  return new S3Client({
    region: AWS_REGION || AWS_DEFAULT_REGION || (ownEndpoint ? "us-east-1" : undefined),
    forcePathStyle: ownEndpoint,
    followRegionRedirects: true,
    // The signature already covers the body, and many compatible servers refuse the checksum headers.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { httpAgent: agent, httpsAgent: agent },
  });
}

/** `root` is "" or ends in "/". */
export function createS3Store(Bucket: string, root: string, deadlineMs = DEADLINE_MS): ObjectStore {
  const client = createClient(deadlineMs / 5);

  /** The timer stops when the answer arrives, so that it does not cut off a body that is still being read. */
  async function withDeadline<T>(
    send: (options: { abortSignal: AbortSignal }) => Promise<T>,
    { bytes = 0, signal }: { bytes?: number; signal?: AbortSignal | undefined } = {},
  ): Promise<T> {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), deadlineMs + bytes / SLOWEST_BYTES_PER_MS);
    try {
      return await send({
        abortSignal: signal ? AbortSignal.any([signal, controller.signal]) : controller.signal,
      });
    } finally {
      clearTimeout(timer);
    }
  }

  function putOne({ key, data, contentType, cacheControl }: ObjectToPut): Promise<unknown> {
    const headers = { ContentType: contentType, CacheControl: cacheControl };
    const command = new PutObjectCommand({ Bucket, Key: root + key, Body: data, ...headers });
    return withDeadline((options) => client.send(command, options), { bytes: data.length });
  }

  async function open(key: string): Promise<OpenObject | undefined> {
    if (!isKey(key)) return undefined;
    try {
      const command = new GetObjectCommand({ Bucket, Key: root + key });
      const {
        Body,
        ContentLength = 0,
        ETag,
      } = await withDeadline((options) => client.send(command, options));
      const body = Body as IncomingMessage;
      // SeaweedFS answers for a folder as it does for an empty object, but with an empty ETag.
      if (ContentLength === 0 && ETag === '""') {
        body.resume();
        return undefined;
      }
      if (!body.complete) body.setTimeout(deadlineMs, () => body.destroy());
      return { size: ContentLength, body };
    } catch (error) {
      return error instanceof NoSuchKey ? undefined : fail(error);
    }
  }

  async function size(key: string): Promise<number | undefined> {
    if (!isKey(key)) return undefined;
    try {
      const command = new HeadObjectCommand({ Bucket, Key: root + key });
      return (await withDeadline((options) => client.send(command, options))).ContentLength;
    } catch (error) {
      if (!(error instanceof NotFound)) fail(error);
      // The answer to HEAD has no body to tell a missing key from a missing bucket.
      const opened = await open(key);
      opened?.body.destroy();
      return opened?.size;
    }
  }

  async function* listingPages(
    Prefix: string,
    Delimiter?: string,
  ): AsyncGenerator<ListObjectsV2CommandOutput> {
    // Keys come URL-encoded, because XML cannot carry every character that a key may hold.
    let ContinuationToken: string | undefined;
    do {
      const command = new ListObjectsV2Command({
        Bucket,
        Prefix,
        Delimiter,
        ContinuationToken,
        EncodingType: "url",
      });
      const answer = await withDeadline((options) => client.send(command, options)).catch(fail);
      yield answer;
      ContinuationToken = answer.NextContinuationToken;
    } while (ContinuationToken);
  }

  async function deleteOne(key: string, signal: AbortSignal | undefined): Promise<void> {
    const command = new DeleteObjectCommand({ Bucket, Key: root + key });
    try {
      await withDeadline((options) => client.send(command, options), { signal });
    } catch (error) {
      // Amazon answers 204 for an absent key, but Google answers 404. A missing bucket has another code.
      if ((error as Error).name !== "NoSuchKey") throw error;
    }
  }

  return {
    async put(objects) {
      for (const { key } of objects) assertKey(key);
      await allEnded(objects.map(putOne)).catch(fail);
    },
    get: async (key) => {
      const opened = await open(key);
      return opened && buffer(opened.body).catch(fail);
    },
    open,
    size,
    // Each key gets its own request: some compatible servers lack the bulk call, and others refuse its checksum.
    async delete(keys, signal) {
      const valid = keys.filter(isKey);
      for (let start = 0; start < valid.length; start += DELETES_AT_ONCE) {
        const group = valid.slice(start, start + DELETES_AT_ONCE);
        await allEnded(group.map((key) => deleteOne(key, signal))).catch(fail);
      }
    },
    async *list(prefix) {
      assertPrefix(prefix);
      yield* listBucket(listingPages, root, prefix);
    },
    sweep: async () => 0,
    close: async () => client.destroy(),
  };
}
