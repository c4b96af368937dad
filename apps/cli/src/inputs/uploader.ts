import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { type Client, PenstockError } from "@penstock/client";
import { type Draft, type Result, refuse } from "@penstock/contracts";
import { type LocalDraft, rejected, unreadable } from "./local-draft.ts";

/** Below this, sending a file costs no more than asking whether it is known. */
const WORTH_ASKING_BYTES = 64 * 1024;

function remembered<T>(memory: Map<string, T>, key: string, make: () => T): T {
  const value = memory.get(key) ?? make();
  memory.set(key, value);
  return value;
}

/** Turns a draft's `file` into an `upload`. Each file is read once, and the same bytes are sent once. */
export function createUploader(client: Client): (draft: LocalDraft) => Promise<Draft> {
  const byPath = new Map<string, Promise<Result<string>>>();
  const byContent = new Map<string, Promise<Result<string>>>();

  async function send(id: string, bytes: Buffer): Promise<Result<string>> {
    try {
      if (bytes.length < WORTH_ASKING_BYTES || !(await client.hasUpload(id))) await client.upload(bytes);
      return { ok: true, value: id };
    } catch (error) {
      // The server's limit may be lower than the one set here.
      if (error instanceof PenstockError && error.status === 413)
        return refuse("source_too_large", error.message);
      throw error;
    }
  }

  function upload(path: string): Promise<Result<string>> {
    return readFile(path).then(
      (bytes) => {
        const id = hash("sha256", bytes);
        return remembered(byContent, id, () => send(id, bytes));
      },
      (error) => ({ ok: false, reason: unreadable(error) }),
    );
  }

  return async ({ file, ...draft }) => {
    if (file === undefined) return draft;
    const result = await remembered(byPath, file, () => upload(file));
    return result.ok ? { ...draft, upload: result.value } : rejected(draft, result.reason);
  };
}
