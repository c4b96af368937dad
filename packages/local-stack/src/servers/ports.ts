import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { createServer } from "node:net";

export const LOOPBACK = "127.0.0.1";

export function isPortFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = createServer().once("error", () => resolve(false));
    probe.listen(port, LOOPBACK, () => probe.close(() => resolve(true)));
  });
}

/** Picks from below the kernel's ephemeral range, so that no connection takes the port while its server is down. */
export async function freePort(preferred?: number): Promise<number> {
  if (preferred && (await isPortFree(preferred))) return preferred;
  for (let tries = 0; tries < 1000; tries++) {
    const port = randomInt(20_000, 32_000);
    if ((await reserve(port)) && (await isPortFree(port))) return port;
  }
  throw new Error(`No port is free on ${LOOPBACK}.`);
}

/**
 * Holds the UDP port of the same number until this process ends. Two stacks that start at once
 * therefore never pick the same TCP port, although neither has begun to listen on it.
 */
function reserve(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = createSocket("udp4").unref();
    socket.once("error", () => socket.close(() => resolve(false))).bind(port, LOOPBACK, () => resolve(true));
  });
}
