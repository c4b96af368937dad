import { createServer, type RequestListener, type Server, type ServerResponse } from "node:http";

/** Each resolves if the thing that it is named after can be used. */
export type Checks = Record<string, () => Promise<unknown>>;

function answer(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

async function readiness(checks: Checks | undefined, response: ServerResponse): Promise<void> {
  const results = await Promise.all(
    Object.entries(checks ?? {}).map(([name, check]) =>
      check().then(
        () => [name, true] as const,
        () => [name, false] as const,
      ),
    ),
  );
  const ready = checks !== undefined && results.every(([, passed]) => passed);
  answer(response, ready ? 200 : 503, { ready, checks: Object.fromEntries(results) });
}

/** `checks` gives undefined while the service starts or stops. */
export function createOpsServer(checks: () => Checks | undefined, metrics: RequestListener): Server {
  return createServer((request, response) => {
    switch (request.url?.split("?")[0]) {
      case "/healthz":
        return answer(response, 200, { alive: true });
      case "/readyz":
        return void readiness(checks(), response);
      case "/metrics":
        return metrics(request, response);
      default:
        return answer(response, 404, { paths: ["/healthz", "/readyz", "/metrics"] });
    }
  });
}
