import { createHash } from "node:crypto";
import {
  type BatchOptions,
  BatchRequest,
  describeIssues,
  type Limits,
  type RequestResult,
  refuse,
} from "@penstock/contracts";
import { MAX_VALUES } from "../formats/row-limits.ts";
import { requestDrafter, withKnownFields } from "../requests.ts";
import { type JsonBody, NOT_JSON } from "./json-body.ts";
import { outlineOf } from "./json-outline.ts";

const PAGE_DRAFTS = 1000;
/** Recording a page of this size holds the event loop for a few milliseconds. */
const PAGE_CHARACTERS = 500_000;
/** An item with every field has fewer than this. */
const VALUES_PER_ITEM = 10;

export interface RequestToParse extends JsonBody {
  limits: Limits;
}

export interface ParsedRequest {
  options: BatchOptions;
  /** The same for two requests exactly if they ask for the same. */
  hash: string;
  /** Each is an array of drafts as JSON. A thread can hand bytes over without a copy. */
  pages: Uint8Array<ArrayBuffer>[];
}

function* inPages(drafts: Iterable<string>): Generator<Uint8Array<ArrayBuffer>> {
  const page: string[] = [];
  let characters = 0;
  const takePage = (): Uint8Array<ArrayBuffer> => new TextEncoder().encode(`[${page.splice(0).join(",")}]`);
  for (const draft of drafts) {
    page.push(draft);
    characters += draft.length;
    if (page.length < PAGE_DRAFTS && characters < PAGE_CHARACTERS) continue;
    characters = 0;
    yield takePage();
  }
  yield takePage();
}

/** Does all the work on the body of `POST /v1/batches` that takes longer as the body grows. */
export function parseRequest({ limits, ...body }: RequestToParse): RequestResult<ParsedRequest> {
  const outline = outlineOf(body, MAX_VALUES + VALUES_PER_ITEM * limits.requestItems);
  if (!outline.ok) return outline;
  const { value, elementAt } = outline.value;
  const request = BatchRequest.safeParse(value);
  if (!request.success) return refuse("invalid_request", describeIssues(request.error));
  const { items, ...options } = request.data;
  if (items.length > limits.requestItems) {
    const message = `A request holds at most ${limits.requestItems} items. Send more as a file, to /v1/imports.`;
    return refuse("too_many_items", message);
  }

  // This is the hash of `[options, drafts]` as JSON, before unknown fields reject any. It is stored with each
  // Idempotency-Key for ever, so it must never change.
  const hash = createHash("sha256").update(`[${JSON.stringify(options)},[`);
  function* drafts(): Generator<string> {
    const toDraft = requestDrafter({ kind: options.kind, limits });
    for (const [index, place] of items.entries()) {
      const item = elementAt(place);
      const draft = toDraft(item, index);
      const text = JSON.stringify(draft);
      hash.update(index > 0 ? "," : "").update(text);
      const checked = withKnownFields(draft, item, options.kind);
      yield checked === draft ? text : JSON.stringify(checked);
    }
  }
  try {
    const pages = [...inPages(drafts())];
    return { ok: true, value: { options, hash: hash.update("]]").digest("hex"), pages } };
  } catch (error) {
    if (error instanceof SyntaxError) return NOT_JSON;
    throw error;
  }
}
