// A lock is a folder that holds its owner's listening socket. The kernel closes that socket when the
// owner dies, so a refused connection proves the lock stale, whatever became of the owner's pid.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, rename, rm, symlink } from "node:fs/promises";
import { createConnection, createServer, type Socket } from "node:net";
import { basename, dirname, join } from "node:path";
import { hasCode } from "../error-codes.ts";

/** Linux allows 107 bytes and macOS 103. */
const MAX_SOCKET_PATH_BYTES = 100;

export interface Lock {
  /** Also closes every connection to the owner. */
  release(): Promise<void>;
}

/** Takes the lock, or gives a connection to its owner, which closes when the lock is free. */
export async function takeLock(
  path: string,
  onConnection: (socket: Socket) => void,
): Promise<{ lock: Lock } | { owner: Socket }> {
  for (;;) {
    const owner = await connectToOwner(path);
    if (owner) return { owner };
    const lock = await claim(path, onConnection);
    if (lock) return { lock };
  }
}

export async function connectToOwner(path: string): Promise<Socket | undefined> {
  const names = await readdir(path).catch((error: unknown) => {
    if (hasCode(error, "ENOENT")) return [];
    throw error;
  });
  for (const name of names) {
    try {
      return await withShortPath(join(path, name), async (address) => {
        const socket = createConnection(address);
        await once(socket, "connect");
        return endOnError(socket);
      });
    } catch (error) {
      if (!hasCode(error, "ECONNREFUSED", "ECONNRESET", "ENOENT", "ENOTSOCK")) throw error;
      // Names are never used twice, so this cannot remove the socket of a later owner.
      await rm(join(path, name), { force: true });
    }
  }
  return undefined;
}

export function closed(socket: Socket): Promise<void> {
  return new Promise((resolve) =>
    socket.closed ? resolve() : socket.resume().once("close", () => resolve()),
  );
}

async function claim(path: string, onConnection: (socket: Socket) => void): Promise<Lock | undefined> {
  const name = randomBytes(6).toString("hex");
  const draft = `${path}.${name}`;
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
    onConnection(endOnError(socket));
  });
  await mkdir(draft, { mode: 0o700 });
  try {
    await withShortPath(join(draft, name), (address) => once(server.listen(address), "listening"));
    // A rename replaces only an empty folder, so exactly one of several claims succeeds.
    await rename(draft, path);
  } catch (error) {
    server.close();
    await rm(draft, { recursive: true });
    if (hasCode(error, "ENOTEMPTY", "EEXIST")) return undefined;
    throw error;
  }
  return {
    async release(): Promise<void> {
      await rm(join(path, name), { force: true });
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** A peer that is killed resets the connection. We treat that as an ordinary close. */
function endOnError(socket: Socket): Socket {
  return socket.on("error", () => socket.destroy());
}

async function withShortPath<T>(path: string, use: (address: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES) return use(path);
  // The symlink goes in /tmp, since the path of tmpdir() may itself be too long for a socket.
  const scratch = await mkdtemp("/tmp/penstock-");
  try {
    await symlink(dirname(path), join(scratch, "to"));
    return await use(join(scratch, "to", basename(path)));
  } finally {
    await rm(scratch, { recursive: true });
  }
}
