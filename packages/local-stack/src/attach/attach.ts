import type { Socket } from "node:net";
import { type DataFolder, dataFolder } from "../folder/data-folder.ts";
import { connectToOwner } from "../folder/lock.ts";
import { type StackSettings, stackSettings } from "../services/service-env.ts";
import { StackError } from "../stack-error.ts";
import type { StackInfo } from "../stack-info.ts";
import { converse } from "../supervisor/messages.ts";
import { type Background, type BackgroundOptions, startInBackground } from "./background.ts";

interface AttachOptions extends BackgroundOptions {
  /** Leaves the stack running until `stopStack`. */
  detach?: boolean;
}

export interface AttachedStack {
  info: StackInfo;
  /** Variables that `env` sets but that have no effect, since the stack was started with other values. */
  ignoredSettings: string[];
  /** If this was the last user of a stack that a command started, resolves once all of it has ended. */
  release(): Promise<void>;
}

/** Uses the folder's stack, and starts it first if it is not running. */
export async function attachStack(options: AttachOptions): Promise<AttachedStack> {
  const folder = dataFolder(options.dataDir);
  let background: Background | undefined;
  for (;;) {
    const socket = await connect(folder);
    const attached = socket && (await attachTo(socket, options));
    await background?.letGo();
    if (attached) return attached;
    if (background)
      throw new StackError("start_failed", "The local stack was stopped as soon as it started.");
    if (!socket) background = await startInBackground({ ...options, dataDir: folder.root });
  }
}

/** Resolves once every process of the folder's stack has ended, with false if it was not running. */
export async function stopStack(dataDir: string): Promise<boolean> {
  const socket = await connect(dataFolder(dataDir));
  if (socket) await converse(socket).ask({ type: "stop" });
  return socket !== undefined;
}

async function attachTo(
  socket: Socket,
  { env, detach = false }: AttachOptions,
): Promise<AttachedStack | undefined> {
  const { ask } = converse(socket);
  const answer = await ask({ type: "attach", detach });
  if (answer?.type !== "ready") return undefined;
  // A command that ends without releasing is not kept alive, and stops counting all the same.
  socket.unref();
  let released: Promise<void> | undefined;
  const release = async (): Promise<void> => {
    socket.ref();
    await ask({ type: "release" });
    socket.destroy();
  };
  return {
    info: answer.info,
    ignoredSettings: Object.entries(stackSettings(env))
      .filter(([name, value]) => answer.settings[name as keyof StackSettings] !== value)
      .map(([name]) => name),
    release: () => (released ??= release()),
  };
}

function connect(folder: DataFolder): Promise<Socket | undefined> {
  return connectToOwner(folder.lock).catch((error: Error) => {
    throw new StackError("start_failed", `${folder.root} cannot be the data folder: ${error.message}`);
  });
}
