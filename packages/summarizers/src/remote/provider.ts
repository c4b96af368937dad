import type { Profile } from "@penstock/contracts";
import { type Provider, unsent } from "../answer.ts";
import { toMessages } from "../prompt.ts";
import { readCredentials } from "./credentials.ts";
import { readAnswer } from "./read-answer.ts";
import { send } from "./transport.ts";

export async function createProvider(profile: Profile, env: NodeJS.ProcessEnv): Promise<Provider> {
  const credentials = readCredentials(profile, env);
  if (!credentials.ok)
    return { call: async () => unsent({ is: "blocked", reason: credentials.reason }), close: async () => {} };
  const { connect } = await (profile.provider === "openai"
    ? import("./openai.ts")
    : import("./anthropic.ts"));
  const protocol = connect(profile, credentials.value);
  // undici is CommonJS: in the bundle, importing it dynamically gives only a default export.
  const { Agent } = (await import("undici")).default;
  const agent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  return {
    async call(prompt, signal) {
      const body = protocol.toBody(toMessages(profile, prompt));
      const request = await protocol.client.buildRequest({ method: "post", path: protocol.path, body });
      const exchange = await send(agent, request, profile.timeoutSeconds, signal);
      return readAnswer({ profile, protocol, prompt }, exchange);
    },
    close: () => agent.destroy(),
  };
}
