import {
  FINAL_STATES,
  type Item,
  type Output,
  outputKey,
  parseOutputName,
  type Warning,
} from "@penstock/contracts";
import { type ItemRow, toUsage } from "@penstock/db";
import { traceIdOf } from "@penstock/service";
import type { Request } from "express";
import type { Config } from "./config.ts";

/** The base of output URLs. It is never stored, so moving to a CDN moves every URL. */
export function objectsUrl(config: Config, request: Request): string {
  return config.PENSTOCK_PUBLIC_URL ?? `${request.protocol}://${request.host}/objects`;
}

export function outputsOf({ tenantId, image, result }: ItemRow, baseUrl: string): Output[] {
  return (result?.outputs ?? []).flatMap(({ name, width, height, bytes }) => {
    const id = parseOutputName(name);
    if (!id || !image) return [];
    const key = outputKey(tenantId, image, name);
    const { variant, format, generation } = id;
    return {
      variant,
      format,
      requestedWidth: id.width,
      width,
      height,
      bytes,
      generation,
      key,
      url: `${baseUrl}/${key}`,
    };
  });
}

/** A small source gives several outputs of one real width, and a srcset may list a width only once. */
function srcsetOf(outputs: Output[]): NonNullable<Item["srcset"]> {
  const srcset: NonNullable<Item["srcset"]> = Object.create(null);
  const listed = new Set<string>();
  for (const { variant, format, width, url } of outputs.toSorted(
    (a, b) => a.requestedWidth - b.requestedWidth,
  )) {
    if (listed.has(`${variant} ${format} ${width}`)) continue;
    listed.add(`${variant} ${format} ${width}`);
    const byFormat = srcset[variant] ?? {};
    byFormat[format] = byFormat[format] ? `${byFormat[format]}, ${url} ${width}w` : `${url} ${width}w`;
    srcset[variant] = byFormat;
  }
  return srcset;
}

/** Why an item that has succeeded no longer has all that it made. */
function lossesOf({ kind, state, reason, summary, result, unrestored }: ItemRow): Warning[] {
  if (kind === "summary" && state === "succeeded" && summary === null && !reason)
    return [{ code: "summary_expired", message: "The tenant's retention policy has deleted the summary." }];
  const count = result?.outputs?.filter(({ name }) => unrestored?.names.includes(name)).length;
  if (!count) return [];
  const what = `${count} of its outputs ${count === 1 ? "is" : "are"} missing from the store, or damaged`;
  const repair = unrestored?.repair;
  return repair?.reason && FINAL_STATES.some((final) => final === repair.state)
    ? [{ code: repair.reason.code, message: `${what}, and could not be restored. ${repair.reason.message}` }]
    : [{ code: "repair", message: `${what}. A repair is due.` }];
}

export function toItem(row: ItemRow, baseUrl: string): Item {
  const { kind, input, result } = row;
  const warnings = [...(row.warnings ?? []), ...(result?.warnings ?? []), ...lossesOf(row)];
  const item = {
    id: row.id,
    batchId: row.batchId,
    kind,
    ref: row.ref,
    position: row.position,
    row: row.row,
    state: row.state,
    attempt: row.attempt,
    failures: row.failures,
    nextAttemptAt: row.nextAttemptAt,
    createdAt: row.createdAt,
    updatedAt: row.updatedAt,
    traceId: traceIdOf(row.id),
    reason: row.reason,
    warnings,
  };
  // Spreading `item` would take a fifth of a large export's time.
  if (kind === "summary") return Object.assign(item, { summary: row.summary, usage: toUsage(row) });

  const outputs = outputsOf(row, baseUrl);
  return Object.assign(item, {
    source: input.url ?? input.name ?? (input.upload ? `upload:${input.upload}` : null),
    focalPoint: input.focalPoint,
    srcset: srcsetOf(outputs),
    thumbhash: result?.thumbhash ?? null,
    color: result?.color ?? null,
    outputs,
  });
}
