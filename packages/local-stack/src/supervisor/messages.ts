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
  /** Sent to everyone, unasked. The connection closes once every part has ended. */
  | { type: "stopping"; supervisor: StampedProcess | undefined };

interface Conversation {
  /** Gives undefined if the stack stops instead of answering, and only once nothing of it is left. */
  ask(request: Request): Promise<Answer | undefined>;
}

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

export function converse(socket: Socket): Conversation {
  let supervisor: StampedProcess | undefined;
  let onAnswer: ((answer: Answer) => void) | undefined;
  onMessage<Answer>(socket, (answer) => {
    if (answer.type === "stopping") supervisor = answer.supervisor;
    else onAnswer?.(answer);
  });
  const ended = closed(socket).then(() => supervisor && waitForEnd(supervisor, SUPERVISOR_EXIT_MS));
  return {
    ask: (request) =>
      new Promise((resolve) => {
        onAnswer = resolve;
        ended.then(() => resolve(undefined));
        send(socket, request);
      }),
  };
}
