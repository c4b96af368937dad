import type { Prices, Tokens, Usage } from "./usage.ts";

/**
 * Money is a whole number of picodollars (10^-12 USD). A price per million tokens has at most six
 * decimals, so one token costs a whole number of them and nothing is ever rounded.
 */
export type Picodollars = bigint;

const DECIMALS = 12;
export const PRICE_DECIMALS = 6;

function scaled(amount: number | string, decimals: number): bigint {
  // JavaScript writes a number below 0.000001 with an exponent.
  const text = typeof amount === "number" && amount < 1e-6 ? amount.toFixed(decimals) : String(amount);
  const [whole = "0", fraction = ""] = text.split(".");
  return BigInt(whole + fraction.slice(0, decimals).padEnd(decimals, "0"));
}

/** To twelve decimals. */
export function parseUsd(amount: number | string): Picodollars {
  return scaled(amount, DECIMALS);
}

export function formatUsd(amount: Picodollars): string {
  if (amount < 0n) return `-${formatUsd(-amount)}`;
  const digits = amount.toString().padStart(DECIMALS + 1, "0");
  const fraction = digits.slice(-DECIMALS).replace(/0+$/, "");
  return digits.slice(0, -DECIMALS) + (fraction && `.${fraction}`);
}

/** A function from tokens to their cost at these prices. */
export function tariff(prices: Prices): (tokens: Tokens) => Picodollars {
  const input = scaled(prices.input, PRICE_DECIMALS);
  const cacheRead = scaled(prices.cacheRead, PRICE_DECIMALS);
  const cacheWrite = scaled(prices.cacheWrite, PRICE_DECIMALS);
  const output = scaled(prices.output, PRICE_DECIMALS);
  return (tokens) =>
    BigInt(tokens.inputTokens) * input +
    BigInt(tokens.cacheReadTokens) * cacheRead +
    BigInt(tokens.cacheWriteTokens) * cacheWrite +
    BigInt(tokens.outputTokens) * output;
}

/** Usage as it is stored: `cost` is in picodollars. */
export interface StoredUsage extends Tokens {
  cost: string;
}

export function toUsage({
  inputTokens,
  cacheReadTokens,
  cacheWriteTokens,
  outputTokens,
  cost,
}: StoredUsage): Usage {
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, costUsd: formatUsd(BigInt(cost)) };
}
