/**
 * Whether a HEIC or AVIF file ends before its pixel data does. Phones store a photo as a grid of tiles,
 * and libheif paints the missing ones green rather than fail.
 */
export function isCutShort(file: Buffer): boolean {
  for (let at = 0; at + 16 <= file.length; ) {
    const stated = file.readUInt32BE(at);
    // A size of 1 means that a 64-bit one follows, and 0 that the box runs to the end.
    const size = stated === 1 ? Number(file.readBigUInt64BE(at + 8)) : stated;
    if (size < 8) return false;
    if (at + size > file.length) return file.toString("latin1", at + 4, at + 8) === "mdat";
    at += size;
  }
  return false;
}
