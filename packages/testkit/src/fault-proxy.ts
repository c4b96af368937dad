import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export interface FaultProxy {
  /** The target's URL with the proxy's address. */
  url: string;
  /** Resets every connection, and each new one as it arrives. The port stays ours, so that nothing else can take it. */
  cut(): void;
  /** Half-open: existing and new connections stay open and carry nothing, not even a close. */
  freeze(): void;
  /** New connections work again. Those that were frozen stay dead. */
  heal(): void;
  stop(): Promise<void>;
}

/** A TCP proxy on loopback, to put a failing network between a service and its server. */
export async function startFaultProxy(targetUrl: string): Promise<FaultProxy> {
  const target = new URL(targetUrl);
  const sockets = new Set<Socket>();
  /** Each socket that still carries data, with the one it carries it to. */
  const peers = new Map<Socket, Socket>();
  let state: "working" | "cut" | "frozen" = "working";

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
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = new URL(target);
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    // Parsing gives an http URL a path that the caller's may not have had.
    url: targetUrl.endsWith("/") ? url.href : url.href.replace(/\/$/, ""),
    cut() {
      state = "cut";
      resetAll();
    },
    freeze() {
      state = "frozen";
      for (const socket of peers.keys()) socket.unpipe();
      peers.clear();
    },
    heal() {
      state = "working";
    },
    stop() {
      resetAll();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}
