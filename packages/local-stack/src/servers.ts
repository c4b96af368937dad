// What it takes to run one server or service outside a stack, as tests do.

export { ensureProgram, type Machine } from "./install/install.ts";
export { commandsIn, pathFolders } from "./install/program.ts";
export { type Child, starting } from "./processes/child.ts";
export { SERVER_STOP_MS } from "./processes/deadlines.ts";
export { startWatchdog } from "./processes/watchdog.ts";
export { freePort, LOOPBACK } from "./servers/ports.ts";
export { preparePostgres } from "./servers/postgres.ts";
export { prepareRedis } from "./servers/redis.ts";
export { type Server, type ServerSettings, spawnServer } from "./servers/server.ts";
export { spawnScript } from "./services/service-plan.ts";
