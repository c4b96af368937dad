import {
  FINAL_STATES,
  type Item,
  maskCredentials,
  type Output,
  outputKey,
  type Preset,
  parseOutputName,
  type Warning,
} from "@penstock/contracts";
import type { ExportColumns, ItemRow } from "@penstock/engine";
import { type Sql, sql } from "@penstock/postgres";
import { below, NAME, UNRESTORED } from "./objects/object-use.ts";
import type { ImageInput, ThumbnailResult } from "./stored-shapes.ts";

export interface ImageRow extends ItemRow {
  input: ImageInput;
  result: ThumbnailResult | null;
  /** Null until it has succeeded. */
  details: {
    image: string;
    /** The names of the image's outputs that are missing or damaged. */
    unrestored: string[] | null;
    /** The item that is restoring them, or has given up. */
    repair: Pick<ItemRow, "state" | "reason"> | null;
  } | null;
}

export const IMAGE_DETAILS: Sql = sql`case when i.image is not null then (
  select json_build_object('image', i.image, 'unrestored', json_agg(${NAME}), 'repair', case when count(*) > 0 then (
    select json_build_object('state', state, 'reason', reason) from items
    where tenant_id = i.tenant_id and image = i.image and state <> 'succeeded' limit 1) end)
  from objects o where ${UNRESTORED} and ${below(sql`i.tenant_id || '/' || i.image`)}) end`;

function outputsOf({ tenantId, details, result }: ImageRow, baseUrl: string): Output[] {
  return (result?.outputs ?? []).flatMap(({ name, width, height, bytes }) => {
    const id = parseOutputName(name);
    if (!id || !details) return [];
    const key = outputKey(tenantId, details.image, name);
    const { variant, format, generation, width: requestedWidth } = id;
    return {
      variant,
      format,
      requestedWidth,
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
function lossesOf({ result, details }: ImageRow): Warning[] {
  const count = result?.outputs.filter(({ name }) => details?.unrestored?.includes(name)).length;
  if (!count) return [];
  const what = `${count} of its outputs ${count === 1 ? "is" : "are"} missing from the store, or damaged`;
  const repair = details?.repair;
  return repair?.reason && FINAL_STATES.some((final) => final === repair.state)
    ? [{ code: repair.reason.code, message: `${what}, and could not be restored. ${repair.reason.message}` }]
    : [{ code: "repair", message: `${what}. A repair is due.` }];
}

/** The URL or the file's name. Only the worker gets a URL's credentials. */
function shownSource({ url, name }: ImageInput): string | null {
  const source = url ?? name;
  return source === undefined ? null : maskCredentials(source);
}

export function viewImage(row: ImageRow, baseUrl: string): Partial<Item> {
  const { input, result } = row;
  const outputs = outputsOf(row, baseUrl);
  return {
    warnings: [...(result?.warnings ?? []), ...lossesOf(row)],
    source: shownSource(input) ?? (input.upload ? `upload:${input.upload}` : null),
    focalPoint: input.focalPoint,
    srcset: srcsetOf(outputs),
    thumbhash: result?.thumbhash ?? null,
    color: result?.color ?? null,
    outputs,
  };
}

/** A column for each output of the preset, which holds its URL. */
export function imageColumns({ variants }: Preset, baseUrl: string): ExportColumns<ImageRow> {
  const columnOf = (variant: string, width: number, format: string): string =>
    `${variant}_${width}_${format}`;
  const names = Object.entries(variants).flatMap(([name, { widths, formats }]) =>
    widths.flatMap((width) => formats.map((format) => columnOf(name, width, format))),
  );
  return {
    // An upload is named by its id, which can be imported again where its file name could not.
    source: ({ input }) => (input.upload ? `upload:${input.upload}` : shownSource(input)),
    names,
    cells(row) {
      const urls = new Map(
        outputsOf(row, baseUrl).map((each) => [
          columnOf(each.variant, each.requestedWidth, each.format),
          each.url,
        ]),
      );
      return names.map((name) => urls.get(name) ?? null);
    },
  };
}
