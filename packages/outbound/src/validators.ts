import type { Validators } from "./fetched.ts";
import { type Answer, dateHeader, header } from "./headers.ts";

export const NO_VALIDATORS: Validators = { etag: null, lastModified: null };

/** A file can change twice within the second that Last-Modified names, and a host's two clocks can differ. */
const SETTLED_MS = 60_000;
const SENDABLE = /^[\x20-\x7e]{1,256}$/;

export function validatorsOf(answer: Answer): Validators {
  const age = dateHeader(answer, "date") - dateHeader(answer, "last-modified");
  return {
    etag: sendable(header(answer, "etag")),
    lastModified: age >= SETTLED_MS ? sendable(header(answer, "last-modified")) : null,
  };
}

function sendable(value: string | undefined): string | null {
  return value && SENDABLE.test(value) ? value : null;
}

/** The ETag alone where there is one: a date calls a file unchanged that was replaced by an older one. */
export function conditionsFor({ etag, lastModified }: Validators): Record<string, string> {
  if (etag) return { "if-none-match": etag };
  return lastModified ? { "if-modified-since": lastModified } : {};
}
