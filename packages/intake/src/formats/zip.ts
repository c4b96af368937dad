import { describeBytes } from "@penstock/contracts";
import iconv from "iconv-lite";
import yauzl from "yauzl";
import { InputError, tooLarge, unreadable } from "../input-error.ts";
import { walkXml, type XmlHandler } from "./xml.ts";

const MAX_PARTS = 20_000;
// The most repetitive real spreadsheets pack about 30 to 1.
const MAX_RATIO = 200;
const ALWAYS_ALLOWED_BYTES = 32 * 1024 * 1024;

/** The ZIP archive of XML parts that an XLSX or DOCX file is. */
export interface OfficeArchive {
  names: string[];
  unpackedBytes: number;
  /** A part that is missing is read as empty. */
  walk(name: string, handler: XmlHandler): AsyncGenerator<void>;
  read(name: string, handler: XmlHandler): Promise<void>;
  close(): void;
}

/** Sizes are checked before anything is unpacked, and the library stops a part that outgrows what it declared. */
export async function openArchive(file: string, unpackedLimit: number): Promise<OfficeArchive> {
  const zip = await yauzl.openPromise(file, { autoClose: false }).catch(damaged);
  const parts = new Map<string, yauzl.Entry>();
  let unpacked = 0;
  try {
    if (zip.entryCount > MAX_PARTS) throw tooLarge(`The file is over the limit of ${MAX_PARTS} parts.`);
    for await (const entry of zip.eachEntry()) {
      if (/\.(?:xml|rels)$/i.test(entry.fileName)) parts.set(entry.fileName.toLowerCase(), entry);
    }
    unpacked = [...parts.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    const limit = Math.min(unpackedLimit, Math.max(ALWAYS_ALLOWED_BYTES, MAX_RATIO * zip.fileSize));
    if (unpacked > limit) {
      throw tooLarge(
        `Unpacked, the file is ${describeBytes(unpacked)}, over the limit of ` +
          `${describeBytes(limit)} for a file of its size. Save it as plain text or CSV, or split it.`,
      );
    }
  } catch (error) {
    zip.close();
    damaged(error);
  }

  async function* chunks(name: string): AsyncGenerator<string> {
    const entry = parts.get(name.toLowerCase());
    if (!entry) return;
    const decoder = iconv.getDecoder("utf-8");
    try {
      for await (const bytes of await zip.openReadStreamPromise(entry)) yield decoder.write(bytes);
    } catch (error) {
      damaged(error);
    }
  }

  return {
    names: [...parts.keys()],
    unpackedBytes: unpacked,
    walk: (name, handler) => walkXml(chunks(name), handler),
    async read(name, handler) {
      for await (const _ of walkXml(chunks(name), handler));
    },
    close: () => zip.close(),
  };
}

function damaged(error: unknown): never {
  if (error instanceof InputError) throw error;
  throw unreadable("The file is damaged or cut short. Save or download it again.");
}
