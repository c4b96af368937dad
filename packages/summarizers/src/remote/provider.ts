import { type Profile, type Result, refuse } from "@penstock/contracts";
import { type Provider, unsent } from "../answer.ts";
import { toMessages } from "../prompt.ts";
import { readAnswer } from "./read-answer.ts";
import { send } from "./transport.ts";

const USUAL_KEY_ENV = { openai: "OPENAI_API_KEY", anthropic: "ANTHROPIC_API_KEY" };

/** With a `baseUrl` the usual variable is not read, so that the provider's key never goes to another server. */
function readKey(profile: Profile, env: NodeJS.ProcessEnv): Result<string | undefined> {
  const variable = profile.apiKeyEnv ?? (profile.baseUrl ? undefined : USUAL_KEY_ENV[profile.provider]);
  if (variable === undefined) return { ok: true, value: undefined };
  const key = env[variable]?.trim();
  if (key && /^[ -~]+$/.test(key)) return { ok: true, value: key };
  // People paste the key itself into apiKeyEnv, and tenants read this message.
  const subject = /^[A-Z_][A-Z\d_]*$/.test(variable) ? variable : "The variable that apiKeyEnv names";
  const problem = key ? "holds characters that no key has" : "is not set for the summary worker";
  return refuse("provider_unauthorized", `${subject} ${problem}.`);
}

export async function createProvider(profile: Profile, env: NodeJS.ProcessEnv): Promise<Provider> {
  const key = readKey(profile, env);
  if (!key.ok)
    return { call: async () => unsent({ is: "blocked", reason: key.reason }), close: async () => {} };
  const { connect } = await (profile.provider === "openai"
    ? import("./openai.ts")
    : import("./anthropic.ts"));
  const protocol = connect(profile, key.value);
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
