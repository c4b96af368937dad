import { isIP, type LookupFunction } from "node:net";
import { Agent, buildConnector, type Dispatcher } from "undici";
import { type AllowedRanges, mayConnect } from "./addresses.ts";
import { resolveName } from "./resolve-name.ts";

const CONNECT_TIMEOUT_MS = 10_000;
/** When to try a host's next address. Node's default of 250 ms is too short for a distant host to answer. */
const NEXT_ADDRESS_MS = 1500;

/** What a request through the guarded agent fails with when its host is not public. */
export class BlockedAddressError extends Error {
  override readonly name = "BlockedAddressError";

  constructor(host: string) {
    super(`${host} is not a public address. An operator can allow it with PENSTOCK_ALLOW_SOURCES.`);
  }
}

export const DROPPED = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/;
const errorsOfUsedConnections = new WeakSet<object>();

/** Whether the host dropped a connection that it had answered on before, as hosts do with idle ones. */
export function failedOnUsedConnection(error: unknown): boolean {
  return errorsOfUsedConnections.has(error as object);
}

/**
 * Connects to public and allowed addresses only. A name is resolved once, for the socket itself, so its
 * answer cannot change after the check. Connections are not capped: no request waits for another's.
 */
export function createGuardedAgent(allowed: AllowedRanges): Dispatcher {
  const lookup: LookupFunction = (name, _options, callback) => {
    resolveName(name).then(
      (addresses) => {
        const permitted = addresses
          .filter((address) => mayConnect(address, allowed))
          .map((address) => ({ address, family: isIP(address) }));
        callback(permitted.length > 0 ? null : new BlockedAddressError(name), permitted);
      },
      (error) => callback(error, []),
    );
  };
  const connect = buildConnector({
    lookup,
    timeout: CONNECT_TIMEOUT_MS,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: NEXT_ADDRESS_MS,
  });

  return new Agent({
    connect(options, callback) {
      // Node does not call `lookup` for a literal address.
      if (isIP(options.hostname) && !mayConnect(options.hostname, allowed)) {
        queueMicrotask(() => callback(new BlockedAddressError(options.hostname), null));
        return;
      }
      connect(options, (...result) => {
        const socket = result[1];
        socket?.on("error", (error: NodeJS.ErrnoException) => {
          if (socket.bytesRead > 0 && DROPPED.test(error.code ?? "")) errorsOfUsedConnections.add(error);
        });
        callback(...result);
      });
    },
  });
}
