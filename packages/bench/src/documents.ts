import type { TenantSettingsInput } from "@penstock/contracts";
import { mockProfile } from "@penstock/testkit/mock-profile";
import {
  type MockProvider,
  type MockProviderOptions,
  startMockProvider,
} from "@penstock/testkit/mock-provider";
import { type System, type SystemOptions, UNLIMITED } from "@penstock/testkit/system";
import { stopLater } from "./resources.ts";
import { timeImport } from "./timed-work.ts";

/** Limits lifted, and a budget that is checked for every call but never reached. */
export const BILLED: TenantSettingsInput = {
  ...UNLIMITED,
  profile: "mock",
  budget: { tokens: 1e12, usd: 1e6 },
};

let written = 0;

/** Every text is new, so that no summary can be reused. */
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

/** Starts a mock provider. `profiles` makes a stack use it. */
export async function newProvider(
  mock: MockProviderOptions = {},
  profile: object = {},
): Promise<MockProvider & Pick<SystemOptions, "profiles">> {
  const provider = stopLater(await startMockProvider(mock), (each) => each.close());
  return Object.assign(provider, { profiles: { mock: { ...mockProfile(provider), ...profile } } });
}
