import { appendFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";

const MAX_LOG_BYTES = 10 * 1024 * 1024;

interface LogFiles {
  write(name: string, line: string): void;
  flush(): void;
}

/** Keeps lines in NAME.log. A full log is renamed to NAME.log.1, replacing the previous one. */
export function openLogFiles(dir: string, maxBytes: number = MAX_LOG_BYTES): LogFiles {
  const waiting = new Map<string, string>();
  const flush = (): void => {
    for (const [name, text] of waiting) {
      const path = join(dir, `${name}.log`);
      try {
        const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
        if (size > 0 && size + Buffer.byteLength(text) > maxBytes) renameSync(path, `${path}.1`);
        appendFileSync(path, text, { mode: 0o600 });
      } catch {
        // A full disk costs these lines, but must not end the supervisor.
      }
    }
    waiting.clear();
  };
  return {
    write(name, line): void {
      if (waiting.size === 0) setImmediate(flush);
      waiting.set(name, `${waiting.get(name) ?? ""}${line}\n`);
    },
    flush,
  };
}
