import type { TenantSettingsInput } from "@penstock/contracts";
import { mockProfile } from "@penstock/testkit/mock-profile";
import {
  type MockProvider,
  type MockProviderOptions,
  startMockProvider,
} from "@penstock/testkit/mock-provider";
import { type System, type SystemOptions, UNLIMITED } from "@penstock/testkit/system";
import { timeImport } from "./stack.ts";

/** Limits lifted, and a budget that is checked for every call but never reached. */
export const BILLED: TenantSettingsInput = {
  ...UNLIMITED,
  profile: "mock",
  budget: { tokens: 1e12, usd: 1e6 },
};

let written = 0;

/** No text is ever given twice, so nothing is reused. */
export function newTexts(count: number): string[] {
  return Array.from(
    { length: count },
    () =>
      `Order ${++written} came a week late and the lid of the teapot was cracked right across. ` +
      "The box looked fine but there was no padding inside it. Please send another lid or refund the order.",
  );
}

export const lines = (values: object[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join("");

export const exportOf = (texts: string[]): string => lines(texts.map((text, n) => ({ id: `T-${n}`, text })));

export async function timeDocuments(system: System, count: number): Promise<number> {
  return (await timeImport(await system.tenant(BILLED), "summary", exportOf(newTexts(count)))).time;
}

/** Runs `body` with a provider, and the profiles of a stack that uses it. */
export async function* withProvider<T>(
  mock: MockProviderOptions,
  profile: object,
  body: (provider: MockProvider, profiles: SystemOptions["profiles"]) => AsyncIterable<T>,
): AsyncGenerator<T> {
  const provider = await startMockProvider(mock);
  try {
    yield* body(provider, { mock: { ...mockProfile(provider), ...profile } });
  } finally {
    await provider.close();
  }
}
