import { type Amount, type Budget, promptTokens, type Usage } from "@penstock/contracts";

/** Not toLocaleString: loading the locale's data takes longer than a small command does. */
export function number(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  if (ms < 9.95) return `${Number(ms.toFixed(1))} ms`;
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 9950) return `${Number((ms / 1000).toFixed(1))} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** An exact decimal, never rounded. */
export function dollars(amount: string | number): string {
  const [whole, fraction = ""] = String(amount).split(".");
  return `$${whole}.${fraction.padEnd(2, "0")}`;
}

export function time(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 19)}Z`;
}

export function describeUsage(usage: Usage): string {
  return `${number(promptTokens(usage))} tokens in, ${number(usage.outputTokens)} out, ${dollars(usage.costUsd)}`;
}

export function describeBudget({ tokens, usd }: Budget): string {
  const ceilings = [tokens === null ? [] : counted(tokens, "token"), usd === null ? [] : dollars(usd)];
  return ceilings.flat().join(" and ") || "none";
}

export function describeAmount({ tokens, costUsd }: Amount): string {
  return `${counted(tokens, "token")}, ${dollars(costUsd)}`;
}
