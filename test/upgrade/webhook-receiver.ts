import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

const SECRET = `whsec_${Buffer.from("a secret from before the upgrade").toString("base64")}`;

/** Accepts every webhook, and keeps those whose signature is right. */
export async function startWebhookReceiver() {
  const events = [];
  const server = createServer(async (request, response) => {
    try {
      events.push(new Webhook(SECRET).verify(await text(request), request.headers));
      response.writeHead(204).end();
    } catch {
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    /** The tenant setting that sends webhooks here. */
    setting: { url: `http://127.0.0.1:${server.address().port}/hooks`, secret: SECRET },
    /** The batch of each event of this type so far. An event that came twice is listed twice. */
    batchIds: (type) => events.filter((event) => event.type === type).map(({ data }) => data.id),
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
