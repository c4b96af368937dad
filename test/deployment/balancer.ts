import { once } from "node:events";
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";

/** Round robin on loopback. It repeats no request: one that fails is a 502 for the client. */
export async function startBalancer() {
  const targets = [];
  const unsent = new Set();
  const statuses = [];
  let turn = 0;

  const server = createServer((incoming, answer) => {
    const { url, method, headers } = incoming;
    const forwarded = request(targets[turn++ % targets.length] + url, { method, headers }, (response) => {
      statuses.push(response.statusCode);
      pipeline(response, answer.writeHead(response.statusCode, response.headers), () => {});
    });
    forwarded.on("error", () => {
      statuses.push(502);
      if (answer.headersSent) answer.destroy();
      else answer.writeHead(502).end();
    });
    const sent = once(incoming.pipe(forwarded), "finish").catch(() => {});
    unsent.add(sent);
    sent.then(() => unsent.delete(sent));
  });
  // After Node's default of 5 s, a busy machine can close an idle connection just as a client uses it again.
  server.keepAliveTimeout = 600_000;
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Of every answer so far. */
    statuses,
    add: (target) => targets.push(target),
    /** Resolves once the last request for this target has been sent. Its answers may still be due. */
    async remove(target) {
      targets.splice(targets.indexOf(target), 1);
      await Promise.all(unsent);
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
