import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { chmod, mkdir, readdir, readFile, rename, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { StackError } from "../stack-error.ts";

const STICKY = 0o1000;

export type DataFolder = Record<
  "root" | "state" | "run" | "lock" | "processes" | "logs" | "objects" | "postgres" | "redis",
  string
>;

/** What a stack keeps from one start to the next. */
export interface StackState {
  adminKey: string;
  passwords: { postgres: string; redis: string };
  ports: { api?: number; postgres?: number; redis?: number };
}

export function dataFolder(dataDir: string): DataFolder {
  const root = resolve(dataDir);
  return {
    root,
    state: join(root, "stack.json"),
    run: join(root, "run"),
    lock: join(root, "run", "lock"),
    processes: join(root, "run", "processes.json"),
    logs: join(root, "logs"),
    objects: join(root, "objects"),
    postgres: join(root, "postgres"),
    redis: join(root, "redis"),
  };
}

/** Closes all that it creates to other users. The root keeps its mode if it holds other files or users share it. */
export async function createDataFolder({ root, state, run, logs, objects }: DataFolder): Promise<void> {
  try {
    // Another user, such as root, would leave files in the folder that its owner cannot open.
    if (existsSync(state) && (await stat(state)).uid !== process.getuid?.()) {
      throw new Error("it holds another user's stack. Run as that user, or take it over with chown -R.");
    }
    await mkdir(dirname(root), { recursive: true });
    await mkdir(root, { recursive: true, mode: 0o700 });
    const { uid, mode } = await stat(root);
    const unused = uid === process.getuid?.() && !(mode & STICKY) && (await readdir(root)).length === 0;
    if (unused) await chmod(root, 0o700);
    for (const path of [run, logs, objects]) await mkdir(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new StackError("start_failed", `${root} cannot be the data folder: ${(error as Error).message}`);
  }
}

export async function loadState(folder: DataFolder): Promise<StackState> {
  if (existsSync(folder.state)) {
    try {
      return JSON.parse(await readFile(folder.state, "utf8"));
    } catch (error) {
      // A syntax error's message quotes the file, and so its secrets.
      const problem = error instanceof SyntaxError ? "it is not JSON" : (error as Error).message;
      throw new StackError("start_failed", `${folder.state} cannot be read: ${problem}.`);
    }
  }
  if (existsSync(folder.postgres) || existsSync(folder.redis)) {
    throw new StackError(
      "start_failed",
      `${folder.root} has a postgres or redis folder but no stack.json with their passwords. Restore that file, or choose another data folder.`,
    );
  }
  const secret = (): string => randomBytes(24).toString("hex");
  return { adminKey: secret(), passwords: { postgres: secret(), redis: secret() }, ports: {} };
}

export async function saveState(folder: DataFolder, state: StackState): Promise<void> {
  const text = `${JSON.stringify(state, null, 2)}\n`;
  // Skipping a needless write lets a stack start on a full disk.
  if (existsSync(folder.state) && (await readFile(folder.state, "utf8")) === text) return;
  const draft = `${folder.state}.draft`;
  await writeFile(draft, text, { mode: 0o600, flush: true });
  await rename(draft, folder.state);
}
