import type { IncomingMessage } from "node:http";
import type { MockProtocol, MockRequest } from "./types.ts";

interface Body {
  model: string;
  system?: string;
  messages: { role: string; content: string }[];
  max_tokens?: number;
  max_completion_tokens?: number;
}

const ROUTES: [RegExp, MockProtocol][] = [
  [/^POST \/(v1|openai\/deployments\/[\w-]+)\/chat\/completions(\?|$)/, "openai"],
  [/^POST \/v1\/messages(\?|$)/, "anthropic"],
];

/** Throws on anything that is not a request of either protocol. */
export function readRequest({ method, url = "", headers }: IncomingMessage, json: string): MockRequest {
  const protocol = ROUTES.find(([route]) => route.test(`${method} ${url}`))?.[1];
  if (!protocol) throw new Error(`no route for ${method} ${url}`);
  const body: Body = JSON.parse(json);
  if (protocol === "anthropic" && !(headers["anthropic-version"] && body.max_tokens)) {
    throw new Error("anthropic-version and max_tokens are required");
  }
  const said = (role: string): string =>
    body.messages.flatMap((message) => (message.role === role ? message.content : [])).join("\n");
  return {
    protocol,
    url,
    model: body.model,
    system: body.system ?? said("system"),
    text: said("user").replace(/^<document>\n(.*)\n<\/document>$/s, "$1"),
    maxTokens: body.max_completion_tokens ?? body.max_tokens,
    headers,
    body,
  };
}
