import type { Socket } from "node:net";
import type { StampedProcess } from "../processes/process-stamp.ts";
import { type Answer, onMessage, type Request, send } from "./messages.ts";

export interface Control {
  serve(socket: Socket): void;
  /** Gives this answer to every command that is waiting for the stack, and to all later ones. */
  announce(ready: Answer): void;
}

export interface ControlOptions {
  stopping: AbortController;
  /** This process, if it ends with the stack, so that commands can wait for its end. */
  supervisor?: StampedProcess;
  /** For a stack that a command started: resolves when that command has attached, or has gone. */
  starterDone?: Promise<unknown>;
}

/** Answers commands on the supervisor's socket, and stops the stack when the last command that uses it has left. */
export function createControl({ stopping, supervisor, starterDone }: ControlOptions): Control {
  let announce: Control["announce"] = () => undefined;
  const ready = new Promise<Answer>((resolve) => {
    announce = resolve;
  });
  const sockets = new Set<Socket>();
  // Whoever started the stack is its first user. `penstock up` never leaves, and nor does a detached command.
  const users = new Set<Socket | "starter" | "detached">(["starter"]);
  const leave = (user: Socket | "starter"): void => {
    users.delete(user);
    if (users.size === 0) stopping.abort();
  };
  const answer = (socket: Socket, message: Answer): void => {
    if (!stopping.signal.aborted) send(socket, message);
  };
  const sayStopping = (socket: Socket): void => send(socket, { type: "stopping", supervisor });
  starterDone?.then(() => leave("starter"));
  stopping.signal.addEventListener("abort", () => sockets.forEach(sayStopping));

  return {
    announce,
    serve(socket): void {
      sockets.add(socket);
      socket.once("close", () => {
        sockets.delete(socket);
        leave(socket);
      });
      if (stopping.signal.aborted) sayStopping(socket);
      onMessage<Request>(socket, (request) => {
        if (request.type === "stop") return stopping.abort();
        if (request.type === "release") {
          leave(socket);
          return answer(socket, { type: "released" });
        }
        if (request.type === "attach") users.add(request.detach ? "detached" : socket);
        ready.then((message) => answer(socket, message));
      });
    },
  };
}
