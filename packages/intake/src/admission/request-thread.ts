import { parentPort, workerData } from "node:worker_threads";
import { parseRequest } from "./parse-request.ts";

const result = parseRequest(workerData);
parentPort?.postMessage(result, result.ok ? result.value.pages.map((page) => page.buffer) : []);
