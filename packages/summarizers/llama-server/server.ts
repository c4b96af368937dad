import { writeFile } from "node:fs/promises";
import { startTestServer, type TestServer } from "@penstock/testkit/test-server";
import { findTool } from "@penstock/testkit/tools";
import { tinyModel } from "./tiny-model.ts";

export const API_KEY = "llama-key";
export const CONTEXT_TOKENS = 1024;

export interface LlamaServer extends TestServer {
  /** The server's own count since it started. Prompt tokens that came from its cache are not in it. */
  bill(): Promise<{ inputTokens: number; outputTokens: number }>;
}

/** llama.cpp's server on loopback, running the tiny model. */
export async function startLlamaServer(): Promise<LlamaServer> {
  const path = await findTool({ program: "llama-server", condaPackage: "llama.cpp=*=cpu*" });
  const server = await startTestServer(async ({ dir, port }) => {
    await writeFile(`${dir}.gguf`, tinyModel());
    const args = [
      ["--model", `${dir}.gguf`, "--chat-template", "chatml", "--ctx-size", CONTEXT_TOKENS],
      ["--host", "127.0.0.1", "--port", port, "--api-key", API_KEY, "--metrics"],
      ["--parallel", 1, "--threads", 1, "--offline"],
    ]
      .flat()
      .map(String);
    return {
      url: `http://127.0.0.1:${port}`,
      start: (launch) =>
        launch({ name: "llama-server", path, args, options: {}, readyLine: /server is listening/ }),
    };
  });
  return {
    ...server,
    async bill() {
      const response = await fetch(`${server.url}/metrics`, {
        headers: { authorization: `Bearer ${API_KEY}` },
      });
      const metrics = await response.text();
      const count = (name: string): number =>
        Number(new RegExp(`^llamacpp:${name} (\\S+)`, "m").exec(metrics)?.[1]);
      return { inputTokens: count("prompt_tokens_total"), outputTokens: count("tokens_predicted_total") };
    },
  };
}
