import { type Fetched, rejected, retry } from "./fetched.ts";
import { BlockedAddressError, DROPPED } from "./guarded-agent.ts";
import { UnresolvedNameError } from "./resolve-name.ts";

const CUT_SHORT = "closed the connection before its answer was complete";

const EXPLANATIONS: [code: RegExp, what: string][] = [
  [/^ECONNREFUSED$/, "refused the connection"],
  [/^E(HOST|NET)UNREACH$/, "cannot be reached"],
  [/^CERT_HAS_EXPIRED$/, "has a TLS certificate that has expired"],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, "has a TLS certificate for another name"],
  [/CERT|^UNABLE_TO_VERIFY|^INVALID_CA$/, "has a TLS certificate that cannot be trusted"],
  [/^ERR_(SSL|TLS)_|^EPROTO$/, "could not set up a TLS connection"],
  [DROPPED, CUT_SHORT],
  [/CONTENT_LENGTH_MISMATCH$/, CUT_SHORT],
  [/^Z_|^ERR__ERROR_/, "sent a compressed answer that is damaged"],
  [/^HPE_|^HTTPParserError$|^UND_ERR_HEADERS_OVERFLOW$/, "sent an answer that is not valid HTTP"],
];

/** Uses an error's code and never its message, which may quote the URL or an internal address. */
export function judgeError(error: unknown, host: string): Fetched {
  if (error instanceof BlockedAddressError) return rejected("source_blocked", error.message);
  if (error instanceof UnresolvedNameError) return retry("source_unavailable", `The name ${error.message}`);
  const { name, code = name } = error as NodeJS.ErrnoException;
  if (code === "UND_ERR_CONNECT_TIMEOUT" || code === "ETIMEDOUT") {
    return retry("source_timeout", `The connection to ${host} timed out.`);
  }
  const what = EXPLANATIONS.find(([pattern]) => pattern.test(code))?.[1] ?? "could not be fetched from";
  return retry("source_unavailable", `${host} ${what} (${code}).`);
}
