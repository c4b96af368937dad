import type { MockProvider } from "./mock-provider.ts";

/** A priced profile that calls the mock, for the PENSTOCK_PROFILES file. */
export function mockProfile(provider: MockProvider): Record<string, unknown> {
  return {
    provider: "openai",
    model: "small-1",
    baseUrl: provider.openaiUrl,
    contextTokens: 8000,
    maxOutputTokens: 100,
    usdPerMillionTokens: { input: 1, output: 2 },
  };
}
