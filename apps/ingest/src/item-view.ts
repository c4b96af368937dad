import {
  type Attempt,
  FINAL_STATES,
  type Item,
  type ItemWithHistory,
  type Output,
  outputKey,
  parseOutputName,
  type Warning,
} from "@penstock/contracts";
import { type ItemRow, listTransitions, type Queryable, type TransitionRow, toUsage } from "@penstock/db";
import { traceIdOf } from "@penstock/service";
import type { Request } from "express";
import type { Config } from "./config.ts";

/** The base of output URLs. It is never stored, so moving to a CDN moves every URL. */
export function objectsUrl(config: Config, request: Request): string {
  return config.PENSTOCK_PUBLIC_URL ?? `${request.protocol}://${request.host}/objects`;
}

function outputsOf({ tenantId, image, result }: ItemRow, baseUrl: string): Output[] {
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
  const {
    id,
    batchId,
    kind,
    ref,
    position,
    state,
    attempt,
    failures,
    nextAttemptAt,
    createdAt,
    updatedAt,
    reason,
    input,
    result,
  } = row;
  const warnings = [...(row.warnings ?? []), ...(result?.warnings ?? []), ...lossesOf(row)];
  const item = {
    id,
    batchId,
    kind,
    ref,
    position,
    row: row.row,
    state,
    attempt,
    failures,
    nextAttemptAt,
    createdAt,
    updatedAt,
    traceId: traceIdOf(id),
    reason,
    warnings,
  };
  if (kind === "summary") return { ...item, summary: row.summary, usage: toUsage(row) };

  const outputs = outputsOf(row, baseUrl);
  return {
    ...item,
    source: input.url ?? input.name ?? (input.upload ? `upload:${input.upload}` : null),
    focalPoint: input.focalPoint,
    srcset: srcsetOf(outputs),
    thumbhash: result?.thumbhash ?? null,
    color: result?.color ?? null,
    outputs,
  };
}

/** An attempt is a transition to `running` and the one after it. */
function attemptsOf(transitions: TransitionRow[], admin: boolean): Attempt[] {
  return transitions.flatMap((start, index) => {
    if (start.state !== "running") return [];
    const end = transitions[index + 1];
    return {
      attempt: start.attempt,
      // A worker's id holds its host's name, which is no business of a tenant's.
      worker: (admin && start.workerId) || "",
      startedAt: start.at,
      endedAt: end?.at ?? null,
      state: end?.state ?? "running",
      reason: end?.reason ?? null,
      stages: end?.stages?.toSorted((a, b) => a.startMs - b.startMs) ?? [],
    };
  });
}

export async function withHistory(
  db: Queryable,
  rows: ItemRow[],
  baseUrl: string,
  { admin }: { admin: boolean },
): Promise<ItemWithHistory[]> {
  const histories = new Map<string, TransitionRow[]>(rows.map((row) => [row.id, []]));
  for (const transition of await listTransitions(db, [...histories.keys()]))
    histories.get(transition.itemId)?.push(transition);
  return rows.map((row) => {
    const history = histories.get(row.id) ?? [];
    // An item's first state is not stored as a transition: it is the row as it was inserted.
    const first = history.length > 0 ? { state: "pending" as const, reason: null } : row;
    const transitions = [{ ...first, at: row.createdAt, attempt: 0 }, ...history];
    return {
      ...toItem(row, baseUrl),
      attempts: attemptsOf(history, admin),
      transitions: transitions.map(({ at, attempt, state, reason }) => ({ at, attempt, state, reason })),
    };
  });
}
