import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Draft, RequestResult } from "@penstock/contracts";
import { FairBudget } from "./admission/fair-budget.ts";
import { type ParsedRequest, parseRequest, type RequestToParse } from "./admission/parse-request.ts";

/** A larger body is parsed in a thread, so that other requests are answered meanwhile. */
const INLINE_BYTES = 1024 * 1024;

/** One at a time, since parsing takes several times the body's size in memory. */
const threads = new FairBudget({ capacity: 1 });

type BatchInput = Omit<ParsedRequest, "pages"> & { pages: Iterable<Draft[]> };

/** The thread ends with its request, which gives all of its memory back at once. */
async function parseInThread(request: RequestToParse): Promise<RequestResult<ParsedRequest>> {
  const thread = new Worker(new URL("../dist/request-thread.js", import.meta.url), {
    workerData: request,
    transferList: [request.bytes.buffer as ArrayBuffer],
  });
  try {
    return (await once(thread, "message"))[0];
  } finally {
    await thread.terminate();
  }
}

function* decoded(pages: Uint8Array[]): Generator<Draft[]> {
  for (let page = pages.shift(); page; page = pages.shift())
    yield JSON.parse(Buffer.from(page.buffer, page.byteOffset, page.length).toString());
}

/** Reads the body of `POST /v1/batches`. The caller must not use its bytes afterwards. */
export async function readRequest(
  tenantId: string,
  request: RequestToParse,
): Promise<RequestResult<BatchInput>> {
  const parsed =
    request.bytes.length <= INLINE_BYTES
      ? parseRequest(request)
      : await threads.hold(tenantId, 1, () => parseInThread(request));
  return parsed.ok ? { ok: true, value: { ...parsed.value, pages: decoded(parsed.value.pages) } } : parsed;
}
