import { parentPort } from "node:worker_threads";
import { summarizeWithUsage } from "./builtin/usage.ts";

parentPort?.on("message", (text: string) => parentPort?.postMessage(summarizeWithUsage(text)));
