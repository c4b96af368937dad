// Commands talk to a stack's supervisor over the socket that is also its lock, in lines of JSON.
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { closed } from "../folder/lock.ts";
import { type StampedProcess, waitForEnd } from "../processes/process-stamp.ts";
import type { StackSettings } from "../services/service-env.ts";
import type { StackInfo } from "../stack-info.ts";

const SUPERVISOR_EXIT_MS = 5000;

export type Request =
  { type: "look" } | { type: "attach"; detach: boolean } | { type: "release" } | { type: "stop" };

export type Answer =
  | { type: "ready"; info: StackInfo; settings: StackSettings }
  | { type: "released" }
  /** The supervisor sends this to every connection when it begins to stop, and closes them once it has. */
  | { type: "stopping"; supervisor: StampedProcess | undefined };

export function send(socket: Socket, message: Request | Answer): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

export function onMessage<T extends Request | Answer>(socket: Socket, handle: (message: T) => void): void {
  createInterface({ input: socket })
    .on("error", () => socket.destroy())
    .on("line", (line) => {
      let message: T;
      try {
        message = JSON.parse(line);
      } catch {
        socket.destroy();
        return;
      }
      handle(message);
    });
}

/** Gives a function that asks the supervisor. If the stack stops instead, it gives undefined once every process has ended. */
export function talkToSupervisor(socket: Socket): (request: Request) => Promise<Answer | undefined> {
  let supervisor: StampedProcess | undefined;
  let onAnswer: ((answer: Answer) => void) | undefined;
  onMessage<Answer>(socket, (answer) => {
    if (answer.type === "stopping") supervisor = answer.supervisor;
    else onAnswer?.(answer);
  });
  const ended = closed(socket).then(() => supervisor && waitForEnd(supervisor, SUPERVISOR_EXIT_MS));
  return (request) =>
    new Promise((resolve) => {
      onAnswer = resolve;
      ended.then(() => resolve(undefined));
      send(socket, request);
    });
}
