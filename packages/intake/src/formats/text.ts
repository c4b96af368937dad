import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import iconv from "iconv-lite";

const CHUNK_BYTES = 64 * 1024;

/** The file's text in chunks, with every line end as \n. */
export async function* textChunks(file: string): AsyncGenerator<string> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let afterReturn = false;
  for await (const bytes of createReadStream(file, { highWaterMark: CHUNK_BYTES })) {
    decoder ??= iconv.getDecoder(bytes[0] >= 0xfe ? "utf-16" : isUtf8(bytes) ? "utf-8" : "utf-8");
    const text = decoder.write(bytes);
    yield text.slice(afterReturn && text.startsWith("\n") ? 1 : 0).replace(/\r\n?/g, "\n");
    afterReturn = text.endsWith("\r");
  }
  yield decoder?.end() ?? "";
}

/** At least the first `length` characters of the file, if it has that many. */
export async function textHead(file: string, length: number): Promise<string> {
  let head = "";
  for await (const chunk of textChunks(file)) {
    head += chunk;
    if (head.length >= length) break;
  }
  return head;
}
