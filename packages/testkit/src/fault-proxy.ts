import { connect, createServer, type Socket } from "node:net";
import { Transform } from "node:stream";
import { listenOnLoopback } from "./loopback.ts";

export interface FaultProxy {
  /** The target's URL with the proxy's address. */
  url: string;
  /** Resets every connection, and each new one as it arrives. The port stays ours, so that nothing else can take it. */
  cut(): void;
  /** Half-open: existing and new connections stay open and carry nothing, not even a close. */
  freeze(): void;
  /** Freezes just before the next request that holds all of `texts`, which is lost, and resolves then. */
  freezeAt(...texts: string[]): Promise<void>;
  /** Shows `look` all that clients send. */
  watch(look: (chunk: Buffer) => void): void;
  /** New connections work again. Those that were frozen stay dead. */
  heal(): void;
  /** New connections go to another server, as when a name in DNS is moved. Open ones stay where they are. */
  moveTo(targetUrl: string): void;
  stop(): Promise<void>;
}

/** A TCP proxy on loopback, to put a failing network between a service and its server. */
export async function startFaultProxy(targetUrl: string): Promise<FaultProxy> {
  let target = new URL(targetUrl);
  const sockets = new Set<Socket>();
  /** Each socket that still carries data, with the one it carries it to. */
  const peers = new Map<Socket, Socket>();
  let state: "working" | "cut" | "frozen" = "working";
  const looks = new Set<(chunk: Buffer) => void>();

  function freeze(): void {
    state = "frozen";
    for (const socket of peers.keys()) socket.unpipe();
    peers.clear();
  }

  function track(socket: Socket): Socket {
    sockets.add(socket);
    socket.on("error", () => peers.get(socket)?.destroy());
    return socket.on("close", () => {
      peers.get(socket)?.end();
      peers.delete(socket);
      sockets.delete(socket);
    });
  }

  function resetAll(): void {
    for (const socket of sockets) {
      // A socket that is connecting or has sent its end cannot be reset.
      if (socket.connecting || socket.writableEnded) socket.destroy();
      else socket.resetAndDestroy();
    }
  }

  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    track(client);
    if (state === "cut") client.resetAndDestroy();
    if (state !== "working") return;
    const upstream = track(
      connect({ host: target.hostname, port: Number(target.port), allowHalfOpen: true, noDelay: true }),
    );
    peers.set(client, upstream).set(upstream, client);
    const tap = new Transform({
      transform(chunk: Buffer, _, pass) {
        for (const look of looks) look(chunk);
        pass(null, peers.has(client) ? chunk : undefined);
      },
    });
    client.pipe(tap).pipe(upstream).pipe(client);
  });
  const address = await listenOnLoopback(server);
  const url = new URL(target);
  url.host = address;

  return {
    // Parsing gives an http URL a path that the caller's may not have had.
    url: targetUrl.endsWith("/") ? url.href : url.href.replace(/\/$/, ""),
    cut() {
      state = "cut";
      resetAll();
    },
    freeze,
    freezeAt: (...texts) =>
      new Promise((resolve) => {
        looks.add(function look(chunk) {
          if (!texts.every((text) => chunk.includes(text))) return;
          looks.delete(look);
          freeze();
          resolve();
        });
      }),
    watch: (look) => void looks.add(look),
    heal() {
      state = "working";
    },
    moveTo(otherUrl) {
      target = new URL(otherUrl);
    },
    stop() {
      resetAll();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}
