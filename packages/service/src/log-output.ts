import { type DestinationStream, destination } from "pino";

const BLOCK_LENGTH = 8192;
const EVERY_MS = 100;

/**
 * Standard output, in blocks: a busy worker logs thousands of lines a second, and a write for each costs more than
 * making them. pino's own `minLength` would write the last block at exit in a loop that never ends if the reader has gone.
 */
export function gatherLines(): DestinationStream {
  const background = destination({ sync: false });
  let block = "";
  function writeTo(output: DestinationStream): void {
    if (block) output.write(block);
    block = "";
  }
  setInterval(writeTo, EVERY_MS, background).unref();
  process.on("exit", () => writeTo(destination({ sync: true })));
  return {
    write(line) {
      block += line;
      if (block.length >= BLOCK_LENGTH) writeTo(background);
    },
  };
}
