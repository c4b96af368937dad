import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  NoSuchKey,
  NotFound,
  PutObjectCommand,
  S3Client,
} from "@aws-sdk/client-s3";
import { allEnded } from "./all-ended.ts";
import { assertKey, assertPrefix, isKey } from "./keys.ts";
import type { ListedObject, ObjectStore, ObjectToPut, OpenObject } from "./object-store.ts";
import { fail } from "./s3-errors.ts";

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
    bytes = 0,
  ): Promise<T> {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), deadlineMs + bytes / SLOWEST_BYTES_PER_MS);
    try {
      return await send({ abortSignal: controller.signal });
    } finally {
      clearTimeout(timer);
    }
  }

  function putOne({ key, data, contentType, cacheControl }: ObjectToPut): Promise<unknown> {
    const headers = { ContentType: contentType, CacheControl: cacheControl };
    const command = new PutObjectCommand({ Bucket, Key: root + key, Body: data, ...headers });
    return withDeadline((options) => client.send(command, options), data.length);
  }

  async function open(key: string): Promise<OpenObject | undefined> {
    if (!isKey(key)) return undefined;
    try {
      const command = new GetObjectCommand({ Bucket, Key: root + key });
      const { Body, ContentLength = 0 } = await withDeadline((options) => client.send(command, options));
      const body = Body as IncomingMessage;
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

  async function* list(prefix: string): AsyncGenerator<ListedObject[]> {
    assertPrefix(prefix);
    let ContinuationToken: string | undefined;
    do {
      const command = new ListObjectsV2Command({ Bucket, Prefix: root + prefix, ContinuationToken });
      const answer = await withDeadline((options) => client.send(command, options)).catch(fail);
      const page = (answer.Contents ?? [])
        .map(({ Key = "", Size = 0, LastModified = new Date() }) => ({
          key: Key.slice(root.length),
          size: Size,
          modifiedAt: LastModified,
        }))
        // Cloud consoles write entries such as `tenant/` to show a folder. They are not objects.
        .filter(({ key }) => isKey(key));
      if (page.length > 0) yield page;
      ContinuationToken = answer.NextContinuationToken;
    } while (ContinuationToken);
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
    async delete(keys) {
      const commands = keys.filter(isKey).map((key) => new DeleteObjectCommand({ Bucket, Key: root + key }));
      for (let start = 0; start < commands.length; start += DELETES_AT_ONCE) {
        const group = commands.slice(start, start + DELETES_AT_ONCE);
        await allEnded(
          group.map((command) => withDeadline((options) => client.send(command, options))),
        ).catch(fail);
      }
    },
    list,
    sweep: async () => 0,
    close: async () => client.destroy(),
  };
}
