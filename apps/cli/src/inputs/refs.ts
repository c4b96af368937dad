import { basename, resolve } from "node:path";
import type { Draft } from "@penstock/contracts";

export interface Refs {
  /** A file's ref: its relative path, after its folder's name if another input has taken that. */
  forFile(folder: string, relative: string): string;
  /** Gives a function that moves a table's drafts to positions after those that earlier inputs used for the same refs. */
  forTable(file: string): (draft: Draft) => void;
}

export function createRefs(inputCount: number): Refs {
  const lastPosition = new Map<string, number>();

  function unused(folder: string, relative: string): string {
    // Refs are trimmed when they are recorded.
    let ref = relative.trim();
    const longer = `${basename(resolve(folder))}/${relative}`.trim();
    for (let nth = 1; lastPosition.has(ref); nth++) ref = nth === 1 ? longer : `${longer} (${nth})`;
    lastPosition.set(ref, 1);
    return ref;
  }

  return {
    forFile: unused,
    forTable(file) {
      // A lone table, which may have a million rows, needs nothing remembered.
      if (inputCount === 1) return () => undefined;
      const offsets = new Map<string, number>();
      return (draft) => {
        if (draft.ref === `row-${draft.row}`) draft.ref = `${basename(file)}/${draft.ref}`;
        const offset = offsets.get(draft.ref) ?? lastPosition.get(draft.ref) ?? 0;
        offsets.set(draft.ref, offset);
        draft.position += offset;
        lastPosition.set(draft.ref, Math.max(draft.position, lastPosition.get(draft.ref) ?? 0));
      };
    },
  };
}
