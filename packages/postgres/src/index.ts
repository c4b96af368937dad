export { default as sql, empty, join, raw, type Sql } from "sql-template-tag";
export * from "./database.ts";
export { DatabaseUnavailable, StatementTooSlow } from "./errors.ts";
export * from "./grouped.ts";
export * from "./locks.ts";
export * from "./migrate.ts";
export * from "./pages.ts";
export { daysAgo, json, msAgo, prepared, secondsAgo } from "./sql.ts";
