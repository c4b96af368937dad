// What it takes to run one server or service outside a stack, as tests do.
export { type Child, starting } from "./child.ts";
export { SERVER_STOP_MS } from "./deadlines.ts";
export { ensureProgram, type Machine } from "./install.ts";
export { freePort, LOOPBACK } from "./ports.ts";
export { preparePostgres } from "./postgres.ts";
export { commandsIn, pathFolders } from "./program.ts";
export { prepareRedis } from "./redis.ts";
export { type Server, type ServerSettings, spawnServer } from "./server.ts";
export { spawnScript } from "./service-plan.ts";
export { startWatchdog } from "./watchdog.ts";
