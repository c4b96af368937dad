import { once } from "node:events";
import { connect, createServer, type Server } from "node:net";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { type FaultProxy, startFaultProxy } from "./fault-proxy.ts";

let echo: Server;
let proxy: FaultProxy;
beforeEach(async () => {
  echo = createServer((socket) => socket.on("error", () => {}).pipe(socket)).listen(0, "127.0.0.1");
  await once(echo, "listening");
  proxy = await startFaultProxy(`redis://:secret@127.0.0.1:${echo.address().port}/2`);
});
afterEach(async () => {
  await proxy.stop();
  echo.close();
});

function dial() {
  const socket = connect(Number(new URL(proxy.url).port), "127.0.0.1");
  onTestFinished(() => socket.destroy());
  return socket;
}

async function ping(socket) {
  socket.write("ping");
  return String(await once(socket, "data"));
}

test("the proxy's URL keeps everything but the port", () => {
  expect(proxy.url).toMatch(/^redis:\/\/:secret@127\.0\.0\.1:\d+\/2$/);
});

test("a cut resets old and new connections until it heals", async () => {
  const old = dial();
  await ping(old);
  proxy.cut();
  expect(await once(old, "error")).toMatchObject([{ code: "ECONNRESET" }]);
  await expect(ping(dial())).rejects.toThrow(/ECONNRESET|EPIPE/);
  proxy.heal();
  expect(await ping(dial())).toBe("ping");
});

test("frozen connections stay open and dead after healing", async () => {
  const old = dial();
  await ping(old);
  proxy.freeze();
  proxy.heal();
  old.end("lost");
  const fresh = dial();
  for (let round = 0; round < 10; round++) expect(await ping(fresh)).toBe("ping");
  expect([old.bytesRead, old.readable]).toEqual([4, true]);
  old.destroy();
});

test("a freeze at a request lets earlier ones through and loses that one", async () => {
  const received = [];
  echo.on("connection", (socket) => socket.on("data", (chunk) => received.push(String(chunk))));
  const frozen = proxy.freezeAt("last", "word");
  const old = dial();
  await ping(old);
  old.write("the last word");
  await frozen;
  proxy.heal();
  await ping(dial());
  expect(received).toEqual(["ping", "ping"]);
});
