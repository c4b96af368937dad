import type { Socket } from "node:net";
import { type DataFolder, dataFolder } from "../folder/data-folder.ts";
import { connectToOwner } from "../folder/lock.ts";
import { type StackSettings, stackSettings } from "../services/service-env.ts";
import { StackError } from "../stack-error.ts";
import type { StackInfo } from "../stack-info.ts";
import { talkToSupervisor } from "../supervisor/messages.ts";
import { type BackgroundOptions, startInBackground } from "./background.ts";

interface AttachOptions extends BackgroundOptions {
  /** Leaves the stack running until `stopStack`. */
  detach?: boolean;
}

export interface AttachedStack {
  info: StackInfo;
  /** Variables that `env` sets but that have no effect, since the stack was started with other values. */
  ignoredSettings: string[];
  /** Stops using the stack. If that stops the stack, it resolves once every process has ended. */
  release(): Promise<void>;
}

/** Uses the folder's stack, and starts it first if it is not running. */
export async function attachStack(options: AttachOptions): Promise<AttachedStack> {
  const folder = dataFolder(options.dataDir);
  let finishStart: (() => Promise<void>) | undefined;
  for (;;) {
    const socket = await connect(folder);
    const attached = socket && (await attachTo(socket, options));
    await finishStart?.();
    if (attached) return attached;
    if (finishStart)
      throw new StackError("start_failed", "The local stack was stopped as soon as it started.");
    if (!socket) finishStart = await startInBackground({ ...options, dataDir: folder.root });
  }
}

/** Resolves once every process of the folder's stack has ended, with false if it was not running. */
export async function stopStack(dataDir: string): Promise<boolean> {
  const socket = await connect(dataFolder(dataDir));
  if (socket) await talkToSupervisor(socket)({ type: "stop" });
  return socket !== undefined;
}

async function attachTo(
  socket: Socket,
  { env, detach = false }: AttachOptions,
): Promise<AttachedStack | undefined> {
  const ask = talkToSupervisor(socket);
  const answer = await ask({ type: "attach", detach });
  if (answer?.type !== "ready") return undefined;
  // The socket must not keep the command alive. When it closes, the supervisor stops counting the command as a user.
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
