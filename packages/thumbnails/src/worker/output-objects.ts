import { hash } from "node:crypto";
import { outputKey } from "@penstock/contracts";
import type { Rendering } from "@penstock/imaging";
import { IMMUTABLE, type ObjectToPut } from "@penstock/storage";
import type { NewObject } from "../objects/manifest.ts";
import type { ImageAttempt } from "./attempt.ts";

/** An output as both the manifest and the store take it. */
export interface OutputObject extends ObjectToPut {
  name: string;
  row: NewObject;
}

export function toObjects(
  { item }: ImageAttempt,
  image: string,
  outputs: Rendering["outputs"],
): OutputObject[] {
  return outputs.map(({ name, format, width, height, data }) => {
    const key = outputKey(item.tenantId, image, name);
    const row = { key, bytes: data.length, checksum: hash("sha256", data), width, height, itemId: item.id };
    return { row, name, key, data, contentType: `image/${format}`, cacheControl: IMMUTABLE };
  });
}
