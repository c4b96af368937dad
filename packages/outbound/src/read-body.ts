import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { type Answer, header } from "./headers.ts";

type Decoder = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

const gzipOrZlib: Decoder = promisify(unzip);

/** Requests ask for no compression, but object stores still send a file compressed if it was uploaded so. */
const DECODERS = new Map<string, Decoder>([
  ["gzip", gzipOrZlib],
  ["x-gzip", gzipOrZlib],
  ["deflate", gzipOrZlib],
  ["br", promisify(brotliDecompress)],
]);
const MAX_ENCODINGS = 2;

/** Is told the most bytes that a body will have in memory, and again if that rises. Reading waits for what it returns. */
export type MakeRoom = (bytes: number) => Promise<void> | undefined;

/** The decoded body, or undefined as soon as it is known to be over `maxBytes`. */
export async function readBody(
  answer: Answer,
  maxBytes: number,
  makeRoom: MakeRoom,
): Promise<Buffer | undefined> {
  const announced = Number(header(answer, "content-length"));
  if (announced > maxBytes) return undefined;
  const chunks: Buffer[] = [];
  let length = 0;
  let room = 0;
  for await (const chunk of answer.body as AsyncIterable<Buffer>) {
    length += chunk.length;
    if (length > maxBytes) return undefined;
    if (length > room) {
      room = announced >= length ? announced : Math.min(2 * length, maxBytes);
      await makeRoom(room);
    }
    chunks.push(chunk);
  }
  // Values that name no compression are ignored, as in browsers: `UTF-8` and `aws-chunked` are common.
  const encodings = String(answer.headers["content-encoding"] ?? "").split(",");
  const decoders = encodings.flatMap((name) => DECODERS.get(name.trim().toLowerCase()) ?? []);
  if (decoders.length > 0) await makeRoom(maxBytes);
  return decode(Buffer.concat(chunks, length), decoders, maxBytes);
}

async function decode(sent: Buffer, decoders: Decoder[], maxBytes: number): Promise<Buffer | undefined> {
  let bytes = sent;
  try {
    for (const decoder of decoders.reverse().slice(0, MAX_ENCODINGS)) {
      bytes = await decoder(bytes, { maxOutputLength: maxBytes });
    }
    return bytes;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw error;
  }
}

/** Frees the connection of an answer whose body is not wanted. It is kept alive if the body has all arrived. */
export function discardBody({ body }: Answer): void {
  body.on("error", () => {}).resume();
  setImmediate(() => body.destroy());
}
