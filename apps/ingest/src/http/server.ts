import { createServer, type RequestListener } from "node:http";
import type { Socket } from "node:net";
import { listen } from "@penstock/service";

interface ApiServer {
  url: string;
  /** Resolves when the requests in flight have been answered. */
  close(): Promise<void>;
}

export async function serve(app: RequestListener, host: string, port: number): Promise<ApiServer> {
  const server = createServer(
    {
      // A gigabyte can take this long to arrive.
      requestTimeout: 3_600_000,
      // Longer than a load balancer's, which would otherwise reuse a connection as it closes.
      keepAliveTimeout: 75_000,
    },
    app,
  );
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));

  function closeIdle(): void {
    server.closeIdleConnections();
    // Node does not count a connection that has yet to send its first request as idle.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }

  return {
    url: await listen(server, host, port),
    async close() {
      const sweep = setInterval(closeIdle, 50);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(sweep);
    },
  };
}
