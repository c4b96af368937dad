import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import chardet from "chardet";
import iconv from "iconv-lite";

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 0x0a;
const DECLARED =
  /^\s*<(?:\?xml[^>]*encoding|[\s\S]*<meta[^>]*charset)\s*=\s*["']?(?!utf|us-ascii|iso-8859-1\b)([\w-]+)/i;
// A few accented letters are too little to tell Latin code pages apart, so only other scripts are left to detection.
const DETECTABLE = /^(?:Shift_JIS|EUC-|GB18030|Big5|KOI8-R|windows-125[1356])/;

/** The file's text in chunks, with every line end as \n. */
export async function* textChunks(file: string): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  // The other half of a \r\n may be in the next chunk.
  let held = "";
  for await (const bytes of createReadStream(file, { highWaterMark: CHUNK_BYTES })) {
    decoder ??= decoderFor(bytes);
    const text = held + decoder.write(bytes);
    held = text.endsWith("\r") ? "\r" : "";
    yield withNewlines(held ? text.slice(0, -1) : text);
  }
  yield withNewlines(held + (decoder?.end() ?? ""));
}

/** The first chunk or two: enough to tell what kind of file it is. */
export async function textHead(file: string): Promise<string> {
  let head = "";
  for await (const chunk of textChunks(file)) {
    head += chunk;
    if (head.length >= CHUNK_BYTES) break;
  }
  return head;
}

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

/** UTF-16 shows in its byte order mark, or in the zero half of its first letter. */
function decoderFor(head: Buffer): Decoder {
  const start = head.toString("hex", 0, 2);
  if (/^(?:fffe|(?!00)..00)$/.test(start)) return iconv.getDecoder("utf-16le");
  return /^(?:feff|00(?!00)..)$/.test(start) ? iconv.getDecoder("utf-16be") : lineDecoder(head);
}

/**
 * No sample can show that a big file is UTF-8 throughout, so each line is UTF-8 if it can be,
 * and otherwise in the file's code page.
 */
function lineDecoder(head: Buffer): Decoder {
  let codePage = DECLARED.exec(head.toString("latin1", 0, 1024))?.[1];
  let rest: Buffer = Buffer.alloc(0);

  function decode(bytes: Buffer): string {
    if (isUtf8(bytes)) return bytes.toString();
    const lines = bytes
      .toString("latin1")
      .split("\n")
      .map((line) => Buffer.from(line, "latin1"));
    if (!codePage || !iconv.encodingExists(codePage)) {
      const [guess] = chardet.analyse(Buffer.concat(lines.filter((line) => !isUtf8(line))));
      codePage = guess && guess.confidence >= 50 && DETECTABLE.test(guess.name) ? guess.name : "windows-1252";
    }
    const fallback = codePage;
    return lines.map((line) => (isUtf8(line) ? line.toString() : iconv.decode(line, fallback))).join("\n");
  }

  let isFirst = true;
  return {
    write(chunk) {
      const hasMark = isFirst && chunk.toString("latin1", 0, 3) === "\xEF\xBB\xBF";
      isFirst = false;
      const bytes = Buffer.concat([rest, chunk.subarray(hasMark ? 3 : 0)]);
      // Within a very long line, cut before the last character, which may be incomplete.
      const end = bytes.lastIndexOf(NEWLINE) + 1 || bytes.findLastIndex((byte) => byte >> 6 !== 0b10);
      const cut = end > 0 || bytes.length < CHUNK_BYTES ? Math.max(end, 0) : bytes.length;
      rest = bytes.subarray(cut);
      return decode(bytes.subarray(0, cut));
    },
    end: () => decode(rest),
  };
}

function withNewlines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** For a file whose size has been checked. */
export async function wholeText(file: string): Promise<string> {
  let text = "";
  for await (const chunk of textChunks(file)) text += chunk;
  return text;
}
