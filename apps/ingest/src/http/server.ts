import { createServer, type RequestListener } from "node:http";
import { listen } from "@penstock/service";

export interface ApiServer {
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
  return {
    url: await listen(server, host, port),
    async close() {
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(sweep);
    },
  };
}
