import { isAscii } from "node:buffer";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import iconv from "iconv-lite";

const CHUNK_BYTES = 64 * 1024;
/** More candidates would make the detector misread files that have only a few accented letters. */
const ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "cp1252"];

async function decoderAt(file: string, start: number): Promise<ReturnType<typeof iconv.getDecoder>> {
  const { detect } = await import("jschardet");
  const sample = await buffer(createReadStream(file, { start, end: start + 2 * CHUNK_BYTES }));
  return iconv.getDecoder(detect(sample, { detectEncodings: ENCODINGS }).encoding ?? "utf-8");
}

/** The file's text in chunks, with every line end as \n. */
export async function* textChunks(file: string): AsyncGenerator<string> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let start = 0;
  // The other half of a \r\n may be in the next chunk.
  let held = "";
  for await (const bytes of createReadStream(file, { start: 0, highWaterMark: CHUNK_BYTES })) {
    // Plain ASCII says nothing of the encoding, and a file's first accent may be on its last line.
    if (!isAscii(bytes) || bytes.includes(0)) decoder ??= await decoderAt(file, start);
    start += bytes.length;
    const text: string = held + (decoder?.write(bytes) ?? bytes.toString());
    held = text.endsWith("\r") ? "\r" : "";
    yield withNewlines(held ? text.slice(0, -1) : text);
  }
  yield withNewlines(held + (decoder?.end() ?? ""));
}

/** Returns the first chunk or two, which is enough to tell what kind of file it is. */
export const textHead = (file: string): Promise<string> => wholeText(file, CHUNK_BYTES);

/** Reads to the end, or until it has `enough` characters. Without `enough`, check the file's size first. */
export async function wholeText(file: string, enough = Number.POSITIVE_INFINITY): Promise<string> {
  let text = "";
  for await (const chunk of textChunks(file)) {
    text += chunk;
    if (text.length >= enough) break;
  }
  return text;
}

function withNewlines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
