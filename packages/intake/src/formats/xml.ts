import { Parser } from "htmlparser2";
import { tooLarge, unreadable } from "../input-error.ts";
import { MAX_DEPTH } from "./row-limits.ts";

// No real tag, comment or CDATA section is this long, and the parser would hold all of it in memory.
const MAX_TOKEN = 20 * 1024 * 1024;

/** Names come without their namespace prefix; `tag` is the name as written. */
export interface XmlHandler {
  open?(name: string, attributes: Record<string, string>, tag: string): void;
  text?(text: string): void;
  /** `unmatched` is true if the closing tag is missing. */
  close?(name: string, unmatched: boolean): void;
}

/**
 * Feeds XML to a handler, pausing after each chunk. The parser forgives a bare `&`, which feeds often have,
 * and expands no entity that the file defines.
 */
export async function* walkXml(chunks: AsyncIterable<string>, handler: XmlHandler): AsyncGenerator<void> {
  let depth = 0;
  let openedAt = -1;
  let sinceLastTag = 0;
  const local = (tag: string): string => tag.slice(tag.indexOf(":") + 1);
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (++depth > MAX_DEPTH)
          throw tooLarge(`The XML is nested deeper than the limit of ${MAX_DEPTH} levels.`);
        openedAt = parser.endIndex;
        sinceLastTag = 0;
        handler.open?.(local(tag), attributes, tag);
      },
      ontext: (text) => handler.text?.(text),
      onclosetag(tag, isImplied) {
        depth--;
        sinceLastTag = 0;
        handler.close?.(local(tag), isImplied && parser.endIndex !== openedAt);
      },
    },
    { xmlMode: true },
  );
  for await (const chunk of chunks) {
    sinceLastTag += chunk.length;
    if (sinceLastTag > MAX_TOKEN) throw tooLarge("An XML element is over the limit of 20 MB.");
    parser.write(chunk);
    yield;
  }
  if (depth > 0) throw unreadable("The XML breaks off before its end. Export the file again.");
}
