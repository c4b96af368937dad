export * from "./audit.ts";
export * from "./budget.ts";
export * from "./calls.ts";
export * from "./holds.ts";
export * from "./ledger.ts";
export * from "./ledger-csv.ts";
export * from "./statements.ts";
export * from "./usage-sums.ts";
