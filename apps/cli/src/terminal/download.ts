import { printStream } from "./output.ts";
import { printable } from "./text.ts";

/** Byte for byte into a file or a pipe. A terminal gets nothing that it would obey. */
export function printDownload(bytes: AsyncIterable<Uint8Array>): Promise<void> {
  async function* text(): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    for await (const chunk of bytes) yield printable(decoder.decode(chunk, { stream: true }));
  }
  return printStream(process.stdout.isTTY ? text() : bytes);
}
