import { createHash } from "node:crypto";
import type { Validators } from "./fetched.ts";
import { type Answer, dateHeader, header } from "./headers.ts";

export const NO_VALIDATORS: Validators = { etag: null, lastModified: null };

/** A file can change twice within the second that Last-Modified names, and a host's two clocks can differ. */
const SETTLED_MS = 60_000;
/** Printable ASCII that cannot be taken for a scope. */
const SENDABLE = /^(?!@)[\x20-\x7e]{1,256}$/;

/**
 * A validator describes the file at one URL, and a redirect may lead to another URL next time. So one
 * that came from behind a redirect is stored after a mark of its URL, and is sent to that URL alone.
 */
export function scopeOf(url: URL): string {
  return `@${createHash("sha256").update(url.href).digest("base64url").slice(0, 22)} `;
}

export function validatorsOf(answer: Answer, scope: string): Validators {
  const keep = (value = ""): string | null => (SENDABLE.test(value) ? scope + value : null);
  const age = dateHeader(answer, "date") - dateHeader(answer, "last-modified");
  return {
    etag: keep(header(answer, "etag")),
    lastModified: age >= SETTLED_MS ? keep(header(answer, "last-modified")) : null,
  };
}

/** The ETag alone where there is one: a date calls a file unchanged that was replaced by an older one. */
export function conditionsFor({ etag, lastModified }: Validators, scope: string): Record<string, string> {
  const [name, stored] = etag ? ["if-none-match", etag] : ["if-modified-since", lastModified ?? ""];
  const value = stored.slice(scope.length);
  return stored.startsWith(scope) && SENDABLE.test(value) ? { [name]: value } : {};
}
