import { type Client, PenstockError } from "@penstock/client";
import type { Batch, BatchOptions, DRAFTS_MEDIA_TYPE, Draft } from "@penstock/contracts";
import pMap from "p-map";
import { counted } from "../format.ts";

/** Importing the value would bring the schemas, and zod, into the browser. */
const DRAFTS: typeof DRAFTS_MEDIA_TYPE = "application/vnd.penstock.drafts+jsonl";
const UPLOADS_AT_ONCE = 4;

/** A file that cannot be uploaded becomes a rejected item, and stops no other. */
async function upload(client: Client, file: File): Promise<Pick<Draft, "upload" | "reason">> {
  try {
    return { upload: (await client.upload(file)).id };
  } catch (error) {
    if (!(error instanceof PenstockError && [413, 422].includes(error.status))) throw error;
    return {
      reason: { code: error.status === 413 ? "source_too_large" : "not_an_image", message: error.message },
    };
  }
}

/** Uploads the images and makes one batch of them, with each file's name as its ref. */
export async function sendImages(
  client: Client,
  files: File[],
  options: BatchOptions,
  onUploaded: () => void,
): Promise<Batch> {
  const toLine = async (file: File, index: number): Promise<string> => {
    const draft: Draft = {
      ref: file.name,
      name: file.name,
      position: 1,
      row: index + 1,
      ...(await upload(client, file)),
    };
    onUploaded();
    return JSON.stringify(draft);
  };
  const lines = await pMap(files, toLine, { concurrency: UPLOADS_AT_ONCE });
  const filename = files.length === 1 ? files[0]?.name : counted(files.length, "image");
  return client.import(lines.join("\n"), { ...options, filename }, { contentType: DRAFTS });
}
