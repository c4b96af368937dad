import {
  describeBytes,
  FocalPoint,
  isMasked,
  type Limits,
  MAX_REF_LENGTH,
  MAX_URL_LENGTH,
  type ReasonCode,
  type Result,
  UploadId,
} from "@penstock/contracts";
import { optionName } from "./input-error.ts";
import type { FileDraft, InputOptions } from "./reading.ts";

const SHOWN_URL_LENGTH = 500;
const UNSTORABLE = /[\0\p{Surrogate}]/gu;
const CONTROL = /\p{Cc}/u;
const ORIGIN = /^https?:\/\/[^/?#\\]+/i;
const SCHEME = /^[a-z][a-z\d+.-]*:|^https?\/\//i;

// A catalogue repeats one origin on every row. Parsing it only once saves about 10% of the time to read the file.
let lastGoodOrigin = "";

/** Postgres stores neither NUL nor half a surrogate pair. */
function storable(text: string): string {
  return text.replace(UNSTORABLE, (character) => (character === "\0" ? "" : "\uFFFD"));
}

export function shortened(text: string, length: number): string {
  return storable(text.length > length ? `${text.slice(0, length - 1)}…` : text);
}

/** A rejected draft keeps its source, shortened, so that the user sees what was wrong. It never keeps text. */
export function rejected(draft: FileDraft, code: ReasonCode, message: string, source?: string): FileDraft {
  const { ref, position, row } = draft;
  const shown = source ? { url: shortened(source, SHOWN_URL_LENGTH) } : {};
  return { ref, position, row, ...shown, reason: draft.reason ?? { code, message } };
}

/** Makes a draft with a ref and a row number, which is already rejected if the ref is too long. */
export function newDraft(given: string, row: number, sheet?: string): FileDraft {
  const ref = storable(given).trim() || `${sheet ? `${shortened(sheet, 40)}-` : ""}row-${row}`;
  if (ref.length <= MAX_REF_LENGTH) return { ref, position: 1, row };
  const message = `The ref is over the limit of ${MAX_REF_LENGTH} characters.`;
  return rejected({ ref: shortened(ref, MAX_REF_LENGTH), position: 1, row }, "invalid_row", message);
}

export function withText(draft: FileDraft, given: string, limits: Limits): FileDraft {
  if (draft.reason) return draft;
  const text = storable(given).replace(/\r\n?/g, "\n").normalize("NFC").trim();
  if (text === "") return rejected(draft, "empty_document", "The document has no text.");
  if (Buffer.byteLength(text) > limits.documentBytes)
    return rejected(draft, "document_too_large", textTooLong(limits));
  draft.text = text;
  return draft;
}

export function withTextResult(draft: FileDraft, text: Result<string>, limits: Limits): FileDraft {
  return text.ok
    ? withText(draft, text.value, limits)
    : rejected(draft, text.reason.code, text.reason.message);
}

export function textTooLong(limits: Limits): string {
  return `The document is over the limit of ${describeBytes(limits.documentBytes)} of text.`;
}

export function withUpload(draft: FileDraft, id: string): FileDraft {
  if (draft.reason || !UploadId.safeParse(id).success) {
    const message = "An upload id is the 64 hex digits that POST /v1/uploads answered with.";
    return rejected(draft, "upload_not_found", message, `upload:${id}`);
  }
  draft.upload = id;
  return draft;
}

/** `paths` says what to do with a relative path; without it, only URLs and uploads are accepted. */
export function withSource(
  draft: FileDraft,
  given: string,
  paths?: Pick<InputOptions, "baseUrl" | "localPaths">,
): FileDraft {
  const source = storable(given).trim();
  const refuse = (message: string): FileDraft => rejected(draft, "invalid_url", message, source);
  if (draft.reason || source === "") return refuse("The URL is empty.");
  if (source.startsWith("upload:")) return withUpload(draft, source.slice("upload:".length));

  const relative = paths && !source.startsWith("//") && !SCHEME.test(source);
  let url = source.startsWith("//") ? `https:${source}` : source;
  if (relative && paths.baseUrl) url = joined(paths.baseUrl, source);

  if (url.length > MAX_URL_LENGTH)
    return refuse(`The URL is over the limit of ${MAX_URL_LENGTH} characters.`);
  if (CONTROL.test(url)) return refuse("The URL holds a line break or another control character.");
  if (isMasked(url)) {
    return refuse(
      "Results hide a URL's user name and password as ***. Put them back, or retry or regenerate the original item.",
    );
  }
  if (relative && !paths.baseUrl) {
    if (!paths.localPaths) {
      return refuse(`This is not a full URL. If it is a path on your site, set ${optionName("baseUrl")}.`);
    }
    draft.path = source.replaceAll("\\", "/");
    return draft;
  }
  const origin = ORIGIN.exec(url)?.[0];
  if (!origin) return refuse("The URL must start with http:// or https:// and a host name.");
  // Only the origin of an http URL can fail to parse. The slash keeps a trailing space from being trimmed away.
  if (origin !== lastGoodOrigin && !URL.parse(`${origin}/`))
    return refuse("The URL's host name or port is not valid.");
  lastGoodOrigin = origin;
  draft.url = url;
  return draft;
}

export function withFocalPoint(draft: FileDraft, given: unknown): FileDraft {
  if (draft.reason || given === undefined || given === null) return draft;
  const point = FocalPoint.safeParse(given);
  if (!point.success) {
    const message = "A focal point needs both x and y, each a number from 0 to 1.";
    return rejected(draft, "invalid_row", message, sourceOf(draft));
  }
  draft.focalPoint = point.data;
  return draft;
}

export function sourceOf(draft: FileDraft): string | undefined {
  return draft.upload ? `upload:${draft.upload}` : (draft.url ?? draft.path);
}

function joined(base: string, path: string): string {
  return `${base.replace(/\/+$/, "")}/${path.replaceAll("\\", "/").replace(/^(\.?\/)+/, "")}`;
}
