import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { sum } from "@penstock/testkit/sum";
import sharp from "sharp";
import { drawnSets, type ImageSet } from "./drawn-sets.ts";
import { newImageHost } from "./resources.ts";

const PHOTO_SETS = ["photos-product", "product-png", "photos-large"];

/** The three photo sets below `folder`, or else the folder itself as one set. Without a folder, drawn pictures. */
export async function loadSets(folder: string | undefined): Promise<ImageSet[]> {
  if (!folder) return drawnSets();
  const entries = await readdir(folder);
  const named = PHOTO_SETS.filter((name) => entries.includes(name)).map((name) => join(folder, name));
  return Promise.all(
    (named.length > 0 ? named : [folder]).map(async (path) => {
      const files = (await readdir(path)).filter((name) => /\.(jpe?g|png|webp)$/i.test(name)).sort();
      if (files.length === 0) throw new Error(`${path} holds no JPEG, PNG or WebP file`);
      return {
        name: basename(path),
        images: await Promise.all(files.map((name) => readFile(join(path, name)))),
      };
    }),
  );
}

/** Decoders stop at an image's end, so a few more bytes make a new source of the same picture. */
export const distinct = (image: Buffer, mark: string): Buffer => Buffer.concat([image, Buffer.from(mark)]);

/**
 * Serves the set, repeated whole until there are `sources` URLs and `megapixels` in all. No two have the same bytes.
 * Small images come in greater numbers, or a run would be mostly its start and its end.
 */
export async function serveSet(
  { name, images }: ImageSet,
  sources = 24,
  megapixels = 100,
): Promise<string[]> {
  const host = await newImageHost();
  const sizes = await Promise.all(images.map((image) => sharp(image).metadata()));
  const pixels = sum(sizes.map(({ width, height }) => width * height));
  const length = Math.ceil(Math.max(sources / images.length, (megapixels * 1e6) / pixels));
  const copies = Array.from({ length }, () => images).flat();
  return copies.map((image, n) =>
    host.serve(`/${encodeURIComponent(name)}/${n}`, distinct(image, String(n))),
  );
}
