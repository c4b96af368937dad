import { crc32 } from "node:zlib";

const IMAGE_EXTENSION = /(?<=.)\.(jpe?g|png|webp|avif|gif|tiff?|heic|heif|bmp|svg)$/i;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** Leaves room under the 255 bytes of a name even where the disk decomposes every letter. */
const LONGEST_BYTES = 72;

function readable(ref: string): string {
  const words = ref
    .replace(IMAGE_EXTENSION, "")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .replace(/[^\p{L}\p{M}\p{N}-]+/gu, "_")
    .replace(/^[_\p{M}-]+/u, "");
  const { read } = new TextEncoder().encodeInto(words, new Uint8Array(LONGEST_BYTES));
  const name = words.slice(0, read).replace(/_$/, "") || "item";
  return WINDOWS_DEVICE.test(name) ? `${name}_` : name;
}

/**
 * Gives each item, in order, a folder name that is safe everywhere, and distinct even on a disk that ignores
 * case and normalization. A name that is taken gets a dot, which no other has, and the item's number.
 */
export function createNamer(): (item: { ref: string; position: number }) => string {
  // Holds hashes of the names, to save memory. If two hashes clash, a name only gets a needless number.
  const taken = new Set<number>();
  let count = 0;
  return ({ ref, position }) => {
    const name = readable(ref) + (position > 1 ? `-${position}` : "");
    const folded = crc32(name.toLowerCase().toUpperCase().normalize("NFD")) >>> 2;
    count++;
    if (taken.has(folded)) return `${name}.${count}`;
    taken.add(folded);
    return name;
  };
}
